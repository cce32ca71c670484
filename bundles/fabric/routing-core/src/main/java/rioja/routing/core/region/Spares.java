package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.BitSet;
import java.util.List;

/**
 * Gives each fibre a route to every chassis that it can safely reach, though no flow takes it yet.
 * A chassis that loses one way out can then turn to another without asking anyone.
 */
final class Spares {
  private static final long NEW_TURN = Search.HOP / 2;

  private final Graph graph;
  private final Search search;
  private final Dependencies dependencies;

  private Spares(Graph graph, Dependencies dependencies) {
    this.graph = graph;
    this.dependencies = dependencies;
    search = new Search(graph);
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
        if (agrees(tree, path) && dependencies.addPath(path) == NONE) {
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

  private void findMore(Tree tree, BitSet used) {
    int[] distances = tree.distances(dependencies.order());
    BitSet deadEnds = new BitSet();
    Search.Rules rules = (inlet, exit) -> toll(tree, inlet, exit);
    for (int fibre = graph.firstFibre(); fibre < graph.channels(); fibre++) {
      if (!used.get(fibre) && !deadEnds.get(fibre) && !tree.target().isClosed(graph.to(fibre))) {
        graft(tree, search.open(fibre, tree, distances, rules, dependencies, deadEnds), used);
      }
    }
  }

  private long toll(Tree tree, int inlet, int exit) {
    if (isTaken(tree, inlet, exit)) {
      return Search.BARRED;
    }
    int installed = tree.installedExit(inlet);
    return (dependencies.holds(inlet, exit) ? 0 : NEW_TURN)
        + (installed == NONE || installed == exit ? 0 : Search.HOP);
  }

  private static void graft(Tree tree, int[] path, BitSet used) {
    tree.graft(path);
    for (int hop = 0; hop < path.length - 1; hop++) {
      used.set(path[hop]);
    }
  }
}
