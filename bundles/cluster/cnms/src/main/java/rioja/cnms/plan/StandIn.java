package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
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
 * there. No switch sends a packet back out of its own port, so such transits go round by a second
 * one.
 */
final class StandIn {
  private final Interior chassis;
  private final DeviceName hub;
  private final DeviceName loop;
  private final int fibres;

  /**
   * The hub's ports: a fibre has three, with the two trunks of its way round. Then the endpoints.
   */
  private final Map<PortRef, PortRef> ports = new LinkedHashMap<>();

  StandIn(Interior chassis, List<Ceiling.End> ends) {
    this.chassis = chassis;
    hub = new DeviceName(chassis.name() + "/hub");
    loop = new DeviceName(chassis.name() + "/loop");
    fibres = ends.size();
    ends.forEach(end -> ports.put(end.port(), hub.port(ports.size())));
    chassis
        .senders()
        .values()
        .forEach(port -> ports.put(port, hub.port(2 * fibres + ports.size())));
  }

  PortRef port(PortRef real) {
    return Objects.requireNonNull(ports.get(real));
  }

  RegionRequest.Member member(List<ChassisName> region, Ceiling ceiling) {
    List<Topology.Destination> destinations = new ArrayList<>();
    Map<RouteTables.Entry, Integer> local = new HashMap<>();
    for (Topology.Destination each : chassis.topology().destinations()) {
      destinations.add(new Topology.Destination(each.id(), port(each.port()), false));
      local.put(new RouteTables.Entry(hub, each.id()), port(each.port()).number());
    }
    Topology topology =
        new Topology(
            Stream.of(hub, loop)
                .map(name -> new Topology.Node(name, new TableShape.TwoLevel(1)))
                .toList(),
            IntStream.range(fibres, 3 * fibres)
                .mapToObj(n -> new Topology.Trunk(hub.port(n), loop.port(n), 1))
                .toList(),
            destinations);
    return new RegionRequest.Member(
        chassis.name(),
        topology,
        new ChassisRoutes(new RouteTables(local), remote(region, ceiling)),
        true);
  }

  private RemoteRoutes remote(List<ChassisName> region, Ceiling ceiling) {
    List<ChassisName> nowhere =
        Stream.iterate(0, n -> n + 1)
            .map(n -> new ChassisName("nowhere" + n))
            .filter(name -> !region.contains(name))
            .limit(fibres)
            .toList();
    RemoteRoutes.Builder routes =
        new RemoteRoutes.Builder(Stream.concat(region.stream(), nowhere.stream()).toList());
    for (ChassisName to : region) {
      ports.forEach(
          (real, ingress) ->
              Optional.ofNullable(chassis.pass(real, to).exit())
                  .map(ports::get)
                  .ifPresent(exit -> lead(routes, ingress, to, exit)));
    }
    for (Transit transit : ceiling.among(end -> ports.containsKey(end.port())).transits()) {
      if (!transit.in().equals(Transit.ABOVE) && !transit.out().equals(Transit.ABOVE)) {
        PortRef exit = port(transit.out());
        lead(routes, port(transit.in()), nowhere.get(exit.number()), exit);
      }
    }
    return routes.build();
  }

  private void lead(RemoteRoutes.Builder routes, PortRef ingress, ChassisName to, PortRef exit) {
    if (ingress.equals(exit)) {
      int away = fibres + exit.number();
      int back = fibres + away;
      routes
          .put(ingress, to, away)
          .put(loop.port(away), to, back)
          .put(hub.port(back), to, exit.number());
    } else {
      routes.put(ingress, to, exit.number());
    }
  }
}
