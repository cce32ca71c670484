package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A* from an inlet to a tree's chassis. Its states are channels rather than switches, because what
 * may follow depends on the way in. A path is the inlets passed; an empty one means there is none.
 */
final class Search {
  /** The cost of crossing a link of weight 1. */
  static final int HOP = 1 << 10;

  /**
   * The most that a toll which only breaks ties may be. The guess allows for it on every link, so
   * that the search follows one of many equal paths to its end rather than trying them all.
   */
  static final int TIE = HOP / 64;

  static final int BARRED = -1;

  /** The guess for a channel from which the order offers no way. */
  private static final long UNKNOWN = 64L * HOP;

  private static final int[] NO_PATH = {};
  private static final int TRIES = 8;

  /** What a search may do. */
  interface Rules {
    /** What a turn costs beside the link that it leads to, or {@link #BARRED}. */
    long toll(int inlet, int exit);

    /** A costly test, made only of the turns that the search is about to take. */
    default boolean admits(int inlet, int exit) {
      return true;
    }
  }

  private final Graph graph;
  private final Frontier frontier = new Frontier();
  private final int[] reachedAt;
  private final int[] before;
  private final int[] reached;
  private int reachedCount;
  private int searches;

  Search(Graph graph) {
    this.graph = graph;
    reachedAt = new int[graph.inlets()];
    before = new int[graph.inlets()];
    reached = new int[graph.channels()];
  }

  /** The cheapest path, given {@link Tree#distances} as a guide. */
  int[] find(int start, Tree tree, int[] distances, Rules rules) {
    frontier.clear();
    reachedCount = 0;
    reachedAt[start] = ++searches;
    before[start] = NONE;
    expand(start, 0, tree, distances, rules);
    while (!frontier.isEmpty()) {
      long cost = frontier.leastCost();
      int turn = frontier.removeCheapest();
      int inlet = graph.inletOf(turn);
      int exit = graph.exitOf(turn);
      if (reachedAt[exit] != searches && !returns(inlet, exit) && rules.admits(inlet, exit)) {
        reachedAt[exit] = searches;
        reached[reachedCount++] = exit;
        before[exit] = inlet;
        if (tree.isGoal(exit)) {
          return pathTo(exit);
        }
        expand(exit, cost - guess(exit, distances), tree, distances, rules);
      }
    }
    return NO_PATH;
  }

  /**
   * Finds a path that closes no cycle among the dependencies, and adds its turns to them.
   *
   * @param deadEnds the inlets known to have no such path, to which a failure adds
   */
  int[] open(
      int start, Tree tree, int[] distances, Rules rules, Dependencies among, BitSet deadEnds) {
    BitSet avoided = new BitSet(0);
    Rules safely =
        new Rules() {
          @Override
          public long toll(int inlet, int exit) {
            return deadEnds.get(exit) || among.hasRefused(inlet, exit)
                ? BARRED
                : rules.toll(inlet, exit);
          }

          @Override
          public boolean admits(int inlet, int exit) {
            return !avoided.get(graph.turn(inlet, exit)) && among.isSafe(inlet, exit);
          }
        };
    // Turns that are safe one by one may close a cycle together.
    for (int tries = 0; tries < TRIES; tries++) {
      int[] path = find(start, tree, distances, safely);
      int obstacle = among.addPath(path);
      if (obstacle == NONE) {
        if (path.length == 0 && tries == 0) {
          Arrays.stream(reached, 0, reachedCount).forEach(deadEnds::set);
        }
        return path;
      }
      avoided.set(obstacle);
    }
    return NO_PATH;
  }

  private void expand(int inlet, long cost, Tree tree, int[] distances, Rules rules) {
    if (!tree.isBound(inlet)) {
      for (int exit : graph.exits(graph.to(inlet))) {
        offer(inlet, exit, cost, distances, rules);
      }
    } else if (tree.exit(inlet) != NONE) {
      offer(inlet, tree.exit(inlet), cost, distances, rules);
    }
  }

  private void offer(int inlet, int exit, long cost, int[] distances, Rules rules) {
    long toll = exit == Graph.reverse(inlet) ? BARRED : rules.toll(inlet, exit);
    if (toll != BARRED) {
      long total = cost + toll + (long) HOP * graph.weight(exit) + guess(exit, distances);
      frontier.add(total, graph.turn(inlet, exit));
    }
  }

  private static long guess(int channel, int[] distances) {
    return distances[channel] == Tree.FAR ? UNKNOWN : (long) (HOP + TIE) * distances[channel];
  }

  /** A path that comes back to a switch gains nothing, and a flat one could not serve it twice. */
  private boolean returns(int inlet, int exit) {
    int at = graph.to(exit);
    int first = inlet;
    for (int passed = inlet; passed != NONE; passed = before[passed]) {
      if (graph.to(passed) == at) {
        return true;
      }
      first = passed;
    }
    return first < graph.channels() && graph.from(first) == at;
  }

  private int[] pathTo(int goal) {
    int length = 0;
    for (int at = goal; at != NONE; at = before[at]) {
      length++;
    }
    int[] path = new int[length];
    for (int at = goal; at != NONE; at = before[at]) {
      path[--length] = at;
    }
    return path;
  }
}
