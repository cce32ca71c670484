package rioja.cnms.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/** The groups of chassis that some fibres join. */
public final class Islands {
  private final Map<ChassisName, NavigableSet<ChassisName>> islands = new HashMap<>();

  public void join(PortRef a, PortRef b) {
    NavigableSet<ChassisName> one = of(a.device().chassis());
    NavigableSet<ChassisName> other = of(b.device().chassis());
    if (!one.contains(other.first())) {
      one.addAll(other);
      other.forEach(name -> islands.put(name, one));
    }
  }

  public NavigableSet<ChassisName> of(ChassisName chassis) {
    return islands.computeIfAbsent(chassis, alone -> new TreeSet<>(List.of(alone)));
  }
}
