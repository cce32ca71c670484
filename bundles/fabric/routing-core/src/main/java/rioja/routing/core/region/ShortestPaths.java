package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.List;

/** Keeps the working routes that an order permits, and gives every other endpoint a short one. */
final class ShortestPaths {
  /** Taking over a flat switch's exit moves other flows, so it is the last resort. */
  private static final long DISPLACEMENT = (long) Search.HOP << 20;

  private static final int WRITE = Search.HOP / 8;

  private final Graph graph;
  private final Order order;
  private final Loads loads;
  private final Search search;

  ShortestPaths(Graph graph, Order order, Loads loads) {
    this.graph = graph;
    this.order = order;
    this.loads = loads;
    search = new Search(graph);
  }

  List<Tree> to(List<Target> targets) {
    List<Tree> trees = targets.stream().map(this::keepWorking).toList();
    trees.forEach(this::complete);
    return trees;
  }

  private Tree keepWorking(Target target) {
    Tree tree = new Tree(graph, target);
    for (int source : target.sources()) {
      int[] path = target.installedPath(source);
      if (order.permits(path)) {
        tree.keep(path);
      }
    }
    countLoads(tree, 1);
    return tree;
  }

  private void complete(Tree tree) {
    Distances distances = new Distances(graph, tree, order);
    Search.Rules rules =
        (inlet, exit) -> distances.hasWay(exit) ? toll(tree, inlet, exit) : Search.BARRED;
    for (int source : tree.target().sources()) {
      if (distances.hasWay(source) && !tree.arrives(source, order)) {
        if (mayFollowNeighbour(tree, source)) {
          tree.setExit(source, tree.exit(source - 1));
          countLoad(tree, source, 1);
        } else {
          add(tree, search.find(source, new Search.Errand(tree, distances, rules)));
        }
      }
    }
  }

  /** Whether a search would be the one just made for another endpoint of the same switch. */
  private boolean mayFollowNeighbour(Tree tree, int source) {
    return source > graph.channels()
        && graph.to(source - 1) == graph.to(source)
        && tree.installedExit(source) == NONE
        && tree.isOpen(source - 1)
        && tree.exit(source - 1) != NONE;
  }

  private void add(Tree tree, int[] path) {
    boolean flat = false;
    for (int inlet : path) {
      flat |= graph.isFlat(graph.to(inlet));
    }
    if (flat) {
      // Other endpoints may share the entries, and so gain a route or change theirs.
      countLoads(tree, -1);
      tree.graft(path);
      tree.straighten();
      countLoads(tree, 1);
    } else if (path.length > 0) {
      tree.graft(path);
      countLoad(tree, path[0], 1);
    }
  }

  private void countLoads(Tree tree, int sign) {
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      if (tree.arrives(source, order)) {
        countLoad(tree, source, sign);
      }
    }
  }

  private void countLoad(Tree tree, int source, int sign) {
    loads.add(tree, tree.exit(source), (double) sign * tree.flowsPerSource());
  }

  private long toll(Tree tree, int inlet, int exit) {
    int held = tree.exit(inlet);
    boolean displaces = held != NONE && held != exit;
    // Only an exit that comes too early for this inlet is replaced: a later one suits all others.
    if (!order.permits(inlet, exit) || (displaces && order.rank(held) > order.rank(inlet))) {
      return Search.BARRED;
    }
    int installed = tree.installedExit(inlet);
    return (displaces ? DISPLACEMENT : 0)
        + (installed == NONE || installed == exit ? 0 : WRITE)
        + loads.share(exit, Search.TIE);
  }
}
