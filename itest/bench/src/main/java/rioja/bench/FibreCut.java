package rioja.bench;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;

/** What the loss of one fibre changes, found by comparing the plans before and after it. */
final class FibreCut {
  private record Place(DeviceName at, ChassisName to) {}

  private final Map<ChassisName, Integer> sizes;
  private final Set<Place> changedPlaces = new HashSet<>();
  private final Flows repaired;
  private long localChanges;
  private long remoteWrites;
  private long erasures;
  private long brokenFlows;
  private long intactFlowsMoved;

  FibreCut(
      RegionRequest whole,
      Topology.Trunk fibre,
      Map<ChassisName, ChassisRoutes> before,
      Map<ChassisName, ChassisRoutes> after) {
    sizes =
        whole.chassis().stream()
            .collect(Collectors.toMap(Member::name, m -> m.topology().destinations().size()));
    before.forEach((name, old) -> compare(old, Objects.requireNonNull(after.get(name))));
    repaired = new Flows(without(fibre, whole, before), after);
    Flows original = new Flows(whole, before);
    for (Member from : whole.chassis()) {
      for (Destination source : from.topology().destinations()) {
        sizes.forEach((to, size) -> compare(original, fibre, source.port(), to, size));
      }
    }
  }

  /** The question that an engine is asked once the fibre is gone. */
  static RegionRequest without(
      Topology.Trunk fibre, RegionRequest whole, Map<ChassisName, ChassisRoutes> installed) {
    return new RegionRequest(
        whole.chassis().stream()
            .map(
                each ->
                    new Member(
                        each.name(),
                        each.topology(),
                        Objects.requireNonNull(installed.get(each.name())),
                        false))
            .toList(),
        whole.fibres().stream().filter(each -> !each.equals(fibre)).toList());
  }

  Flows repaired() {
    return repaired;
  }

  /**
   * One for each local entry, and each ingress port's entry for a chassis, that is not as it was.
   */
  long writes() {
    return localChanges + remoteWrites + erasures;
  }

  /** Those of the writes that only take an entry away. */
  long erasures() {
    return erasures;
  }

  /**
   * The pairs of a switch and a destination endpoint whose exit changed or went on any ingress
   * port.
   */
  long pairsChanged() {
    return localChanges
        + changedPlaces.stream().mapToLong(place -> sizes.getOrDefault(place.to(), 0)).sum();
  }

  long brokenFlows() {
    return brokenFlows;
  }

  long intactFlowsMoved() {
    return intactFlowsMoved;
  }

  private void compare(ChassisRoutes old, ChassisRoutes now) {
    Set<RouteTables.Entry> entries = new HashSet<>(old.local().exits().keySet());
    entries.addAll(now.local().exits().keySet());
    entries.removeIf(e -> Objects.equals(old.local().exits().get(e), now.local().exits().get(e)));
    localChanges += entries.size();
    RemoteRoutes remote = now.remote();
    remote.forEach(
        (ingress, to, port) -> {
          if (!old.remote().exit(ingress, to).equals(OptionalInt.of(port))) {
            remoteWrites++;
            changedPlaces.add(new Place(ingress.device(), to));
          }
        });
    old.remote()
        .forEach(
            (ingress, to, port) -> {
              if (remote.exit(ingress, to).isEmpty()) {
                erasures++;
                changedPlaces.add(new Place(ingress.device(), to));
              }
            });
  }

  private void compare(
      Flows original, Topology.Trunk fibre, PortRef source, ChassisName to, int flows) {
    List<PortRef> route = original.route(source, to);
    if (route.contains(fibre.a()) || route.contains(fibre.b())) {
      brokenFlows += flows;
    } else if (!route.equals(repaired.route(source, to))) {
      intactFlowsMoved += flows;
    }
  }
}
