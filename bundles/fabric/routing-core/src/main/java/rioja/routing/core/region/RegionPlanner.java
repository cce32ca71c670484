package rioja.routing.core.region;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RemoteRoutes;

/**
 * Plans a region: completes the local tables, settles on an order of channels that joins every
 * pair, routes within it, and adds spares.
 */
public final class RegionPlanner {
  /** Local tables and an order that suits them, with the number of routes that it lacks. */
  private record Footing(LocalTables.Plan local, LocalTraffic traffic, Order order, int gaps) {}

  private final Graph graph;
  private final Strategy strategy;
  private final Installed installed;
  private final int[] working;
  private final EscapeTree escape;

  private RegionPlanner(Graph graph, Strategy strategy) {
    this.graph = graph;
    this.strategy = strategy;
    installed = new Installed(graph);
    working = installed.workingTurns();
    escape = new EscapeTree(graph);
  }

  /** Answers as {@link rioja.fabric.routing.RoutingEngine#routeRegion} promises. */
  public static Map<ChassisName, ChassisRoutes> plan(RegionRequest request, Strategy strategy) {
    return new RegionPlanner(new Graph(request), strategy).plan();
  }

  private Map<ChassisName, ChassisRoutes> plan() {
    Footing footing = footing();
    Loads loads = new Loads(footing.traffic());
    List<Tree> trees = new ShortestPaths(graph, footing.order(), loads).to(installed.targets());
    strategy.improve(graph, footing.order(), trees, loads);
    List<BitSet> used = Spares.add(graph, footing.order(), required(footing.local()), trees);
    List<RemoteRoutes> remote = remoteRoutes(trees, used);
    Map<ChassisName, ChassisRoutes> routes = new LinkedHashMap<>();
    for (int chassis = 0; chassis < graph.chassis(); chassis++) {
      Member member = graph.member(chassis);
      routes.put(
          member.name(),
          member.frozen()
              ? member.installed()
              : new ChassisRoutes(
                  footing.local().routes().get(chassis).tables(), remote.get(chassis)));
    }
    return Collections.unmodifiableMap(routes);
  }

  private Footing footing() {
    LocalTables local = new LocalTables(graph);
    Footing gentle = footing(local.keepingInstalled(working), new int[0]);
    if (gentle.gaps() == 0) {
      return gentle;
    }
    int[] sure = join(installed.frozenTurns(), escape.turnsWithArrivals());
    Footing firm = footing(local.yieldingTo(sure), escape.turns());
    return firm.gaps() < gentle.gaps() ? firm : gentle;
  }

  private Footing footing(LocalTables.Plan local, int[] pinned) {
    int[] required = join(required(local), pinned);
    LocalTraffic traffic = new LocalTraffic(graph, local.routes());
    Order preferred =
        strategy.order(graph, traffic, join(required, working), installed.workingShare());
    Connector connector = new Connector(graph, preferred, required, installed);
    int gaps = connector.connect(escape);
    return new Footing(local, traffic, connector.order(), gaps);
  }

  private int[] required(LocalTables.Plan local) {
    return join(installed.frozenTurns(), local.turns());
  }

  private List<RemoteRoutes> remoteRoutes(List<Tree> trees, List<BitSet> used) {
    List<ChassisName> names =
        IntStream.range(0, graph.chassis()).mapToObj(c -> graph.member(c).name()).toList();
    List<RemoteRoutes.Builder> builders =
        names.stream().map(name -> new RemoteRoutes.Builder(names)).toList();
    for (int inlet = 0; inlet < graph.inlets(); inlet++) {
      RemoteRoutes.Builder builder = builders.get(graph.chassisOf(graph.to(inlet)));
      for (int to = 0; to < trees.size(); to++) {
        if (used.get(to).get(inlet)) {
          int port = graph.exitPort(trees.get(to).exit(inlet));
          builder.put(graph.ingressPort(inlet), names.get(to), port);
        }
      }
    }
    return builders.stream().map(RemoteRoutes.Builder::build).toList();
  }

  private static int[] join(int[] first, int[] second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
