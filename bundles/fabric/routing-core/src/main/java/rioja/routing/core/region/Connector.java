package rioja.routing.core.region;

import java.util.BitSet;
import java.util.List;

/**
 * Bends an order until every endpoint has a way to every chassis. For each gap it opens one path
 * and pins its turns. Working routes give way only if no path can be opened beside them.
 */
final class Connector {
  private static final long BACKWARD = 256L * Search.HOP;

  private final Graph graph;
  private final Search search;
  private final int[] working;
  private final Dependencies pinned;
  private Dependencies all;

  /**
   * Starts from a preferred order.
   *
   * @param required turns that must lead forward
   * @param working turns that should, the weightiest first
   */
  Connector(Graph graph, Order preferred, int[] required, int[] working) {
    this.graph = graph;
    this.working = working;
    search = new Search(graph);
    pinned = new Dependencies(graph, preferred).addEach(required);
    all = pinnedAndWorking(pinned.order());
  }

  Order order() {
    return all.order();
  }

  /** Closes what gaps it can, and counts those left that the escape tree would close. */
  int connect(List<Target> targets, EscapeTree escape) {
    List<BitSet> hopeless = targets.stream().map(target -> new BitSet()).toList();
    boolean bent = true;
    // Opening one path may take the way from a pair that was looked at before.
    while (bent) {
      bent = false;
      for (Target target : targets) {
        bent |= connect(target, hopeless.get(target.chassis()));
      }
    }
    int gaps = 0;
    for (Target target : targets) {
      for (int source : hopeless.get(target.chassis()).stream().toArray()) {
        gaps += escape.joins(graph.chassisOf(graph.to(source)), target.chassis()) ? 1 : 0;
      }
    }
    return gaps;
  }

  private boolean connect(Target target, BitSet hopeless) {
    Tree tree = new Tree(graph, target);
    BitSet deadEnds = new BitSet();
    int[] distances = tree.distances(order());
    boolean bent = false;
    for (int source : target.sources()) {
      if (distances[source] == Tree.FAR && !hopeless.get(source)) {
        if (open(source, tree, distances, deadEnds)) {
          distances = tree.distances(order());
          bent = true;
        } else {
          hopeless.set(source);
        }
      }
    }
    return bent;
  }

  private boolean open(int source, Tree tree, int[] distances, BitSet deadEnds) {
    Order now = new Order(order());
    Search.Rules fewestBends =
        (inlet, exit) ->
            now.permits(inlet, exit) ? 0 : BACKWARD + 16L * (now.rank(inlet) - now.rank(exit));
    int[] path = search.open(source, tree, distances, fewestBends, all, (BitSet) deadEnds.clone());
    if (path.length > 0) {
      pinned.addPath(path);
      return true;
    }
    if (search.open(source, tree, distances, fewestBends, pinned, deadEnds).length > 0) {
      all = pinnedAndWorking(now);
      return true;
    }
    return false;
  }

  private Dependencies pinnedAndWorking(Order preferred) {
    return new Dependencies(graph, preferred).addEach(pinned.turns()).addEach(working);
  }
}
