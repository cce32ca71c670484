package rioja.cnms.plan;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import rioja.cluster.records.WantedRoute;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.site.RoutingPolicy;

/** Which endpoints must reach which chassis. */
public final class Demand {
  private final boolean allPairs;
  private final Map<List<ChassisName>, NavigableSet<DeviceName>> senders = new HashMap<>();

  public Demand(RoutingPolicy policy, List<WantedRoute> routes) {
    allPairs = policy == RoutingPolicy.ALL_PAIRS;
    for (WantedRoute route : routes) {
      want(route.a(), route.b());
      want(route.b(), route.a());
    }
  }

  public boolean allPairs() {
    return allPairs;
  }

  /** Those of a chassis's routed endpoints that must reach another. */
  List<DeviceName> senders(Interior from, ChassisName to) {
    Collection<DeviceName> wanted =
        allPairs
            ? from.senders().keySet()
            : senders.getOrDefault(List.of(from.name(), to), Collections.emptyNavigableSet());
    return wanted.stream().filter(from.senders()::containsKey).toList();
  }

  private void want(DeviceName from, DeviceName to) {
    senders
        .computeIfAbsent(List.of(from.chassis(), to.chassis()), any -> new TreeSet<>())
        .add(from);
  }
}
