package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives each fibre a route to every chassis that it can safely reach, though no flow takes it yet.
 * A chassis that loses one way out can then turn to another without asking anyone.
 */
final class Spares {
  private final Graph graph;
  private final Search search;
  private final Dependencies dependencies;
  private final int[][] fibresInto;
  private final Set<Long> waiters = new HashSet<>();

  private Spares(Graph graph, Dependencies dependencies) {
    this.graph = graph;
    this.dependencies = dependencies;
    search = new Search(graph);
    fibresInto = new int[graph.chassis()][];
    Arrays.setAll(
        fibresInto,
        chassis ->
            IntStream.range(graph.firstFibre(), graph.channels())
                .filter(fibre -> graph.chassisOf(graph.to(fibre)) == chassis)
                .toArray());
  }

  /** Adds spares to the trees, and returns for each tree the inlets that routes or spares pass. */
  static List<BitSet> add(Graph graph, Order order, int[] required, List<Tree> trees) {
    Spares spares = new Spares(graph, new Dependencies(graph, order).addEach(required));
    List<BitSet> used = trees.stream().map(tree -> tree.prune(order)).toList();
    for (int i = 0; i < trees.size(); i++) {
      spares.noteTurns(trees.get(i), used.get(i));
    }
    for (int i = 0; i < trees.size(); i++) {
      spares.keepInstalled(trees.get(i), used.get(i));
    }
    for (int i = 0; i < trees.size(); i++) {
      spares.findForward(trees.get(i), used.get(i));
    }
    for (int i = 0; i < trees.size(); i++) {
      spares.findMore(trees.get(i), used.get(i));
    }
    return used;
  }

  private void noteTurns(Tree tree, BitSet used) {
    used.get(0, graph.channels()).stream().forEach(in -> dependencies.add(in, tree.exit(in)));
  }

  private void keepInstalled(Tree tree, BitSet used) {
    for (int fibre = graph.firstFibre(); fibre < graph.channels(); fibre++) {
      if (!used.get(fibre)) {
        int[] path = tree.target().installedPath(fibre);
        if (agrees(tree, path) && dependencies.addPath(path)) {
          graft(tree, path, used);
        }
      }
    }
  }

  private static boolean agrees(Tree tree, int[] path) {
    for (int hop = 1; hop < path.length; hop++) {
      if (isTaken(tree, path[hop - 1], path[hop])) {
        return false;
      }
    }
    return true;
  }

  private static boolean isTaken(Tree tree, int inlet, int exit) {
    return tree.exit(inlet) != NONE && tree.exit(inlet) != exit;
  }

  /** Most spares lie within the order as it is, where they are quickly found. */
  private void findForward(Tree tree, BitSet used) {
    Order order = dependencies.order();
    Distances distances = new Distances(graph, tree, order);
    Search.Rules rules =
        (inlet, exit) ->
            distances.hasWay(exit) && order.permits(inlet, exit)
                ? toll(tree, inlet, exit)
                : Search.BARRED;
    for (int fibre = graph.firstFibre(); fibre < graph.channels(); fibre++) {
      if (!used.get(fibre) && distances.hasWay(fibre)) {
        int[] path = search.find(fibre, new Search.Errand(tree, distances, rules));
        dependencies.addPath(path);
        graft(tree, path, used);
      }
    }
  }

  /** Joins fibres to others that have a route, by bending the order where that is safe. */
  private void findMore(Tree tree, BitSet used) {
    Distances distances = new Distances(graph, tree, dependencies.order());
    BitSet waiting = new BitSet();
    waiting.set(graph.firstFibre(), graph.channels());
    while (!waiting.isEmpty()) {
      int fibre = waiting.nextSetBit(graph.firstFibre());
      waiting.clear(fibre);
      if (!used.get(fibre) && !tree.target().isClosed(graph.to(fibre))) {
        graft(tree, wayOut(fibre, tree, used, distances), used);
        if (used.get(fibre)) {
          Arrays.stream(fibresInto[graph.chassisOf(graph.from(fibre))]).forEach(waiting::set);
        }
      }
    }
  }

  private int[] wayOut(int fibre, Tree tree, BitSet used, Distances distances) {
    BitSet outlets = new BitSet();
    for (int other : fibresInto[graph.chassisOf(graph.to(fibre))]) {
      int outlet = Graph.reverse(other);
      if (other != fibre && (used.get(outlet) || tree.isGoal(outlet)) && !waitsOn(outlet, fibre)) {
        outlets.set(outlet);
      }
    }
    if (outlets.isEmpty()) {
      return Search.NO_PATH;
    }
    Search.Rules rules =
        (inlet, exit) ->
            graph.isFibre(exit) && !outlets.get(exit) && !used.get(inlet)
                ? Search.BARRED
                : toll(tree, inlet, exit);
    return search.open(fibre, new Search.Errand(tree, distances, rules), dependencies, 1);
  }

  /** Remembers a yes, which stays true and is costly to find. */
  private boolean waitsOn(int outlet, int fibre) {
    long pair = (long) outlet * graph.channels() + fibre;
    return waiters.contains(pair) || (dependencies.waitsOn(outlet, fibre) && waiters.add(pair));
  }

  private long toll(Tree tree, int inlet, int exit) {
    if (isTaken(tree, inlet, exit)) {
      return Search.BARRED;
    }
    int installed = tree.installedExit(inlet);
    return (dependencies.holds(inlet, exit) ? 0L : Search.TIE)
        + (installed == NONE || installed == exit ? 0 : Search.HOP);
  }

  private static void graft(Tree tree, int[] path, BitSet used) {
    tree.graft(path);
    for (int hop = 0; hop < path.length - 1; hop++) {
      used.set(path[hop]);
    }
  }
}
