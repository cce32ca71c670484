package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology;

/**
 * Shows an engine a chassis that does not answer. Its manager may still be at work and make any
 * transit of its ceiling, which its tables do not tell. So it appears as one switch that forwards
 * as the whole chassis does, and has one more entry for each transit, to a chassis that is not
 * there.
 */
final class StandIn {
  private final Interior chassis;
  private final DeviceName hub;

  /** The hub's port for each of the chassis's fibres and endpoints. */
  private final Map<PortRef, PortRef> ports = new LinkedHashMap<>();

  StandIn(Interior chassis, List<Ceiling.End> fibres) {
    this.chassis = chassis;
    hub = new DeviceName(chassis.name() + "/whole");
    fibres.forEach(end -> ports.put(end.port(), hub.port(ports.size())));
    chassis.senders().values().forEach(port -> ports.put(port, hub.port(ports.size())));
  }

  PortRef port(PortRef real) {
    return Objects.requireNonNull(ports.get(real));
  }

  RegionRequest.Member member(List<ChassisName> region, Ceiling ceiling) {
    List<Topology.Destination> destinations = new ArrayList<>();
    Map<RouteTables.Entry, Integer> local = new HashMap<>();
    for (Topology.Destination each : chassis.topology().destinations()) {
      destinations.add(new Topology.Destination(each.id(), port(each.port()), each.management()));
      local.put(new RouteTables.Entry(hub, each.id()), port(each.port()).number());
    }
    Topology.Node node = new Topology.Node(hub, new TableShape.TwoLevel(1));
    return new RegionRequest.Member(
        chassis.name(),
        new Topology(List.of(node), List.of(), destinations),
        new ChassisRoutes(new RouteTables(local), remote(region, ceiling)),
        true);
  }

  private RemoteRoutes remote(List<ChassisName> region, Ceiling ceiling) {
    List<ChassisName> nowhere =
        Stream.iterate(0, n -> n + 1)
            .map(n -> new ChassisName("nowhere" + n))
            .filter(name -> !region.contains(name))
            .limit(ports.size())
            .toList();
    RemoteRoutes.Builder routes =
        new RemoteRoutes.Builder(Stream.concat(region.stream(), nowhere.stream()).toList());
    for (ChassisName to : region) {
      ports.forEach(
          (real, ingress) ->
              Optional.ofNullable(chassis.pass(real, to).exit())
                  .map(ports::get)
                  .ifPresent(exit -> routes.put(ingress, to, exit.number())));
    }
    for (Transit transit : ceiling.among(end -> ports.containsKey(end.port())).transits()) {
      int exit = port(transit.out()).number();
      routes.put(port(transit.in()), nowhere.get(exit), exit);
    }
    return routes.build();
  }
}
