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

  /** Under all pairs, every bridge port from which the plan has a way; on demand, those in use. */
  private Set<PortRef> inlets(Ways ways, ChassisName to) {
    Set<PortRef> inlets = new HashSet<>();
    for (Interior at : plan.chassis()) {
      Stream<Ceiling.End> fibres =
          demand.allPairs()
              ? plan.ends(at.name()).stream().filter(end -> ways.from(end.port()).isPresent())
              : demand.senders(at, to).stream()
                  .map(sender -> plan.journey(sender, to))
                  .filter(Network.Journey::arrives)
                  .flatMap(journey -> journey.fibres().stream());
      fibres.forEach(end -> inlets.add(end.peer()));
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
          .filter(way -> way.rest() == null || allInlets.contains(plan.peer(bridge)))
          .filter(way -> exitsInUse.contains(bridge) || !way.enters(at.name()))
          .ifPresent(way -> outlets.add(new Crossing.Outlet(bridge, way.fibres())));
    }
    of(at.name()).add(new Crossing(to, demand.allPairs() ? null : senders, inlets, outlets));
  }
}
