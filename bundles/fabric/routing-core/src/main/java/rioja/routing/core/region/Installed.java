package rioja.routing.core.region;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rioja.fabric.ChassisName;

/** What the switches hold for other chassis, and which turns that relies on. */
final class Installed {
  private final Graph graph;
  private final List<Target> targets;
  private final IntStream.Builder frozenTurns = IntStream.builder();
  private final int[] frozen;
  private final long[] flowsOnTurn;
  private long working;
  private long routes;

  Installed(Graph graph) {
    this.graph = graph;
    targets = IntStream.range(0, graph.chassis()).mapToObj(c -> new Target(graph, c)).toList();
    Map<ChassisName, Target> byName = new HashMap<>();
    targets.forEach(target -> byName.put(graph.member(target.chassis()).name(), target));
    for (int chassis = 0; chassis < graph.chassis(); chassis++) {
      read(chassis, byName);
    }
    frozen = frozenTurns.build().distinct().toArray();
    flowsOnTurn = new long[graph.turns()];
    targets.forEach(this::countFlows);
  }

  List<Target> targets() {
    return targets;
  }

  /** The turns of frozen chassis's remote entries, whether or not they lead anywhere. */
  int[] frozenTurns() {
    return frozen;
  }

  /** The turns between channels that working routes take, the busiest first. */
  int[] workingTurns() {
    return IntStream.range(0, graph.firstTurn(graph.channels()))
        .filter(turn -> flowsOnTurn[turn] > 0)
        .boxed()
        .sorted(Comparator.comparingLong(turn -> -flowsOnTurn[turn]))
        .mapToInt(turn -> turn)
        .toArray();
  }

  /** The working flows that an order forbids, each counted at every turn that it may not take. */
  long flowsAgainst(Order order) {
    long flows = 0;
    for (int turn = 0; turn < flowsOnTurn.length; turn++) {
      if (flowsOnTurn[turn] > 0 && !order.permits(graph.inletOf(turn), graph.exitOf(turn))) {
        flows += flowsOnTurn[turn];
      }
    }
    return flows;
  }

  double workingShare() {
    return routes == 0 ? 1 : (double) working / routes;
  }

  private void read(int chassis, Map<ChassisName, Target> byName) {
    boolean isFrozen = graph.member(chassis).frozen();
    graph
        .member(chassis)
        .installed()
        .remote()
        .forEach(
            (ingress, to, port) -> {
              int inlet = graph.inletAt(ingress);
              int exit = inlet == Graph.NONE ? Graph.NONE : graph.exitAt(graph.to(inlet), port);
              Target target = byName.get(to);
              if (exit != Graph.NONE && target != null) {
                target.noteInstalled(inlet, exit);
              }
              if (exit != Graph.NONE && isFrozen) {
                frozenTurns.add(graph.turn(inlet, exit));
              }
            });
  }

  private void countFlows(Target target) {
    int flows = Math.max(1, graph.endpoints(target.chassis()));
    for (int source : target.sources()) {
      int[] path = target.installedPath(source);
      routes++;
      working += path.length > 0 ? 1 : 0;
      for (int hop = 1; hop < path.length; hop++) {
        flowsOnTurn[graph.turn(path[hop - 1], path[hop])] += flows;
      }
    }
  }
}
