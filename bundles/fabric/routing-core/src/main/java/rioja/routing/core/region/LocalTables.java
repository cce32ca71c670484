package rioja.routing.core.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Turn;
import rioja.routing.core.chassis.ChassisRouter;

/** Completes each chassis's routes to its own IDs, and tells which turns they make. */
final class LocalTables {
  /** The tables of each chassis, and all their turns, those from fibres included. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and turns are too many to box.
  record Plan(List<LocalRoutes> routes, int[] turns) {}

  private final Graph graph;
  private final Order upDown;
  private final Plan working;

  LocalTables(Graph graph) {
    this.graph = graph;
    upDown = UpDown.hubsFirst(graph, channel -> !graph.isFibre(channel));
    working =
        plan(
            IntStream.range(0, graph.chassis())
                .mapToObj(c -> new LocalRoutes(graph, c, workingEntries(c)))
                .toList());
  }

  /** Keeps all working entries if it can, and tries not to cross the turns of remote routes. */
  Plan keepingInstalled(int[] remoteTurns) {
    Dependencies local = new Dependencies(graph, upDown).addEach(working.turns());
    Dependencies all = new Dependencies(graph, local.order()).addEach(working.turns());
    return complete(List.of(all.addEach(remoteTurns), local, new Dependencies(graph, upDown)));
  }

  /**
   * Changes whatever entries would close a cycle with these turns, which must join all switches.
   */
  Plan yieldingTo(int[] turns) {
    int[] frozen =
        Arrays.stream(working.turns())
            .filter(turn -> graph.isFrozen(graph.to(graph.inletOf(turn))))
            .toArray();
    return complete(
        List.of(
            new Dependencies(graph, upDown)
                .addEach(frozen)
                .addEach(turns)
                .addEach(working.turns())));
  }

  private Plan complete(List<Dependencies> choices) {
    List<LocalRoutes> routes = new ArrayList<>();
    for (int chassis = 0; chassis < graph.chassis(); chassis++) {
      boolean frozen = graph.member(chassis).frozen();
      routes.add(frozen ? working.routes().get(chassis) : complete(chassis, choices));
    }
    return plan(routes);
  }

  /** The first complete tables that any choice allows. */
  private LocalRoutes complete(int chassis, List<Dependencies> choices) {
    Topology topology = graph.member(chassis).topology();
    int[] trunks = inlets(chassis).filter(inlet -> !graph.isFibre(inlet)).toArray();
    Set<DeviceName> gateways =
        inlets(chassis)
            .filter(graph::isFibre)
            .mapToObj(fibre -> graph.ingressPort(fibre).device())
            .collect(Collectors.toSet());
    RouteTables kept = working.routes().get(chassis).tables();
    for (Dependencies among : choices) {
      among.addEach(turnsBetween(trunks, upDown));
      Set<Turn> permitted = new HashSet<>();
      for (int turn : turnsBetween(trunks, among.order())) {
        PortRef in = graph.ingressPort(graph.inletOf(turn));
        permitted.add(new Turn(in.device(), in.number(), graph.exitPort(graph.exitOf(turn))));
      }
      RouteTables tables =
          ChassisRouter.route(
              new RoutingRequest(topology, RoutingRequest.ALL_PAIRS, permitted, kept), gateways);
      if (isComplete(tables, topology, gateways)) {
        LocalRoutes routes = new LocalRoutes(graph, chassis, tables);
        among.addEach(routes.turns().stream().toArray());
        return routes;
      }
    }
    throw new IllegalArgumentException(
        graph.member(chassis).name() + " is not connected inside, or a switch cannot hold its IDs");
  }

  private IntStream inlets(int chassis) {
    return IntStream.range(graph.firstSwitch(chassis), graph.firstSwitch(chassis + 1))
        .flatMap(at -> Arrays.stream(graph.exits(at)))
        .map(Graph::reverse);
  }

  private int[] turnsBetween(int[] trunks, Order order) {
    return UpDown.turns(graph, order, Arrays.stream(trunks))
        .filter(turn -> !graph.isFibre(graph.exitOf(turn)))
        .toArray();
  }

  /** The router leaves no entry that leads nowhere, so it is enough that an entry is there. */
  private static boolean isComplete(
      RouteTables tables, Topology topology, Set<DeviceName> gateways) {
    Set<DeviceName> sources = new HashSet<>(gateways);
    topology.destinations().forEach(each -> sources.add(each.port().device()));
    for (Topology.Node node : topology.switches()) {
      boolean sends = sources.contains(node.name());
      for (Destination to : topology.destinations()) {
        if ((sends || to.management()) && tables.exit(node.name(), to.id()).isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  private RouteTables workingEntries(int chassis) {
    Member member = graph.member(chassis);
    RouteTables installed = member.installed().local();
    if (member.frozen() || installed.exits().isEmpty()) {
      return installed;
    }
    Map<RouteTables.Entry, Integer> exits = new HashMap<>();
    for (Topology.Node node : member.topology().switches()) {
      for (Destination to : member.topology().destinations()) {
        List<PortRef> path = installed.path(member.topology(), node.name(), to);
        if (!path.isEmpty()) {
          exits.put(new RouteTables.Entry(node.name(), to.id()), path.get(0).number());
        }
      }
    }
    return new RouteTables(exits);
  }

  private static Plan plan(List<LocalRoutes> routes) {
    BitSet turns = new BitSet();
    routes.forEach(each -> turns.or(each.turns()));
    return new Plan(routes, turns.stream().toArray());
  }
}
