package rioja.cnms.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/** The groups of chassis that some fibres join. */
public final class Islands {
  private final Map<ChassisName, SortedSet<ChassisName>> islands = new HashMap<>();

  public void join(PortRef a, PortRef b) {
    SortedSet<ChassisName> one = of(a.device().chassis());
    SortedSet<ChassisName> other = of(b.device().chassis());
    if (!one.contains(other.first())) {
      one.addAll(other);
      other.forEach(name -> islands.put(name, one));
    }
  }

  public SortedSet<ChassisName> of(ChassisName chassis) {
    return islands.computeIfAbsent(chassis, alone -> new TreeSet<>(List.of(alone)));
  }
}
