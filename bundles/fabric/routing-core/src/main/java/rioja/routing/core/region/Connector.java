package rioja.routing.core.region;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Bends an order until every endpoint has a way to every chassis, by opening one path for each gap.
 * If no path can be opened, earlier paths give way, and only then working routes. A path that made
 * others give way is pinned, so the bending comes to an end.
 */
final class Connector {
  private static final long BACKWARD = 256L * Search.HOP;

  private static final int PATIENCE = 16;
  private static final int CANDIDATES = 24;

  private final Graph graph;
  private final Search search;
  private final Installed installed;
  private final int[] working;
  private final Dependencies pinned;
  private Dependencies all;

  /**
   * Starts from a preferred order.
   *
   * @param required turns that must lead forward
   */
  Connector(Graph graph, Order preferred, int[] required, Installed installed) {
    this.graph = graph;
    this.installed = installed;
    working = installed.workingTurns();
    search = new Search(graph);
    pinned = new Dependencies(graph, preferred).addEach(required);
    all = pinnedAndWorking(pinned.order());
  }

  Order order() {
    return all.order();
  }

  /** Closes what gaps it can, and counts those left that the escape tree would close. */
  int connect(EscapeTree escape) {
    List<Target> targets = installed.targets();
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
    Distances distances = new Distances(graph, tree, order());
    boolean bent = false;
    for (int source : target.sources()) {
      if (!distances.hasWay(source) && !hopeless.get(source)) {
        if (isJoined(source, tree, distances, deadEnds) && open(source, tree, distances)) {
          distances = new Distances(graph, tree, order());
          bent = true;
        } else {
          hopeless.set(source);
        }
      }
    }
    return bent;
  }

  /** Whether there would be a way if every turn were permitted. */
  private boolean isJoined(int source, Tree tree, Distances distances, BitSet deadEnds) {
    Search.Rules anyTurn = (inlet, exit) -> deadEnds.get(exit) ? Search.BARRED : 0;
    if (search.find(source, new Search.Errand(tree, distances, anyTurn)).length > 0) {
      return true;
    }
    search.reached().forEach(deadEnds::set);
    return false;
  }

  private boolean open(int source, Tree tree, Distances distances) {
    Order now = new Order(order());
    Search.Rules fewestBends =
        (inlet, exit) ->
            now.permits(inlet, exit)
                ? 0
                : BACKWARD + Search.TIE * Math.abs((long) now.rank(inlet) - now.rank(exit));
    Search.Errand errand = new Search.Errand(tree, distances, fewestBends);
    if (search.open(source, errand, all, 1).length > 0) {
      return true;
    }
    int[] path = search.open(source, errand, pinnedAndWorking(now), PATIENCE);
    if (path.length == 0) {
      path = leastDisturbing(source, errand, now);
    }
    if (path.length > 0) {
      pinned.addPath(path);
      all = pinnedAndWorking(now);
    }
    return path.length > 0;
  }

  /** Of several paths that step backward at different turns, the one that moves fewest flows. */
  private int[] leastDisturbing(int source, Search.Errand errand, Order now) {
    BitSet tried = new BitSet();
    Search.Rules untried =
        (inlet, exit) ->
            tried.get(graph.turn(inlet, exit)) ? Search.BARRED : errand.rules().toll(inlet, exit);
    Search.Errand anew = new Search.Errand(errand.tree(), errand.distances(), untried);
    int[] best = Search.NO_PATH;
    long fewest = Long.MAX_VALUE;
    for (int candidate = 0; candidate < CANDIDATES && fewest > 0; candidate++) {
      Dependencies trial = new Dependencies(graph, now).addEach(pinned.turns());
      int[] path = search.open(source, anew, trial, PATIENCE);
      if (path.length == 0) {
        break;
      }
      long moved = installed.flowsAgainst(trial.addEach(working).order());
      if (moved < fewest) {
        fewest = moved;
        best = path;
      }
      tried.set(longestStepBack(path, now));
    }
    return best;
  }

  private int longestStepBack(int[] path, Order now) {
    int hop =
        IntStream.range(1, path.length)
            .boxed()
            .max(Comparator.comparingInt(at -> now.rank(path[at - 1]) - now.rank(path[at])))
            .orElseThrow();
    return graph.turn(path[hop - 1], path[hop]);
  }

  private Dependencies pinnedAndWorking(Order preferred) {
    return new Dependencies(graph, preferred).addEach(pinned.turns()).addEach(working);
  }
}
