package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.region.Crossing;
import rioja.fabric.routing.RemoteRoutes;

/** Picks from a plan for all pairs the routes that are wanted, and words them as crossings. */
final class Crossings {
  private final Network plan;
  private final Demand demand;
  private final Map<ChassisName, List<Crossing>> crossings = new HashMap<>();
  private final Map<ChassisName, RemoteRoutes.Builder> routes = new HashMap<>();

  Crossings(Network plan, Demand demand) {
    this.plan = plan;
    this.demand = demand;
    List<ChassisName> names = plan.chassis().stream().map(Interior::name).toList();
    for (ChassisName name : names) {
      crossings.put(name, new ArrayList<>());
      routes.put(name, new RemoteRoutes.Builder(names));
    }
    for (ChassisName to : names) {
      Ways ways = new Ways(plan, to);
      Set<PortRef> inlets = inlets(ways, to);
      plan.chassis().stream()
          .filter(at -> !at.name().equals(to))
          .forEach(at -> cross(at, to, ways, inlets));
    }
  }

  List<Crossing> of(ChassisName chassis) {
    return Objects.requireNonNull(crossings.get(chassis));
  }

  /** The entries on the paths from a chassis's senders and inlets. Can be taken once. */
  RemoteRoutes takeRoutes(ChassisName chassis) {
    return Objects.requireNonNull(routes.remove(chassis)).build();
  }

  /** The bridge ports that wanted flows pass, and under all pairs those of the spare ways too. */
  private Set<PortRef> inlets(Ways ways, ChassisName to) {
    Set<PortRef> inlets = new HashSet<>();
    for (Interior at : plan.chassis()) {
      Stream<Ways.Way> flows =
          demand.senders(at, to).stream()
              .map(at.senders()::get)
              .map(port -> at.pass(port, to).exit())
              .distinct()
              .flatMap(exit -> ways.from(exit).stream());
      // A spare that comes back would only lead a repair to the fault that it has to avoid.
      Stream<Ways.Way> spares =
          plan.ends(at.name()).stream()
              .flatMap(end -> ways.from(end.port()).stream())
              .filter(way -> demand.allPairs() && way.isDirectFrom(at.name()));
      Stream.concat(flows, spares)
          .flatMap(Ways.Way::stages)
          .forEach(way -> inlets.add(way.inlet()));
    }
    return inlets;
  }

  private void cross(Interior at, ChassisName to, Ways ways, Set<PortRef> allInlets) {
    List<PortRef> bridges = plan.ends(at.name()).stream().map(Ceiling.End::port).sorted().toList();
    List<PortRef> inlets = bridges.stream().filter(allInlets::contains).toList();
    List<DeviceName> senders = demand.senders(at, to);
    RemoteRoutes.Builder taken = Objects.requireNonNull(routes.get(at.name()));
    Set<PortRef> exitsInUse = new HashSet<>();
    Stream.concat(senders.stream().map(at.senders()::get), inlets.stream())
        .map(ingress -> at.pass(ingress, to))
        .filter(passage -> ways.from(passage.exit()).isPresent())
        .forEach(
            passage -> {
              exitsInUse.add(passage.exit());
              passage.entries().forEach(entry -> taken.put(entry.ingress(), to, entry.port()));
            });
    if (exitsInUse.isEmpty()) {
      return;
    }
    List<Crossing.Outlet> outlets = new ArrayList<>();
    for (PortRef bridge : bridges) {
      ways.from(bridge)
          .filter(way -> way.rest() == null || allInlets.contains(way.inlet()))
          .filter(way -> exitsInUse.contains(bridge) || !way.enters(at.name()))
          .ifPresent(way -> outlets.add(new Crossing.Outlet(bridge, way.fibres())));
    }
    of(at.name()).add(new Crossing(to, demand.allPairs() ? null : senders, inlets, outlets));
  }
}
