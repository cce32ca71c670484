package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
  static final int[] NO_PATH = {};

  /** The guess for a channel from which the order offers no way. */
  private static final long UNKNOWN = 64L * HOP;

  /** What a search may do. */
  interface Rules {
    /** What a turn costs beside the link that it leads to, or {@link #BARRED}. */
    long toll(int inlet, int exit);
  }

  /** Where a search is bound, what guides it and what it may do. */
  record Errand(Tree tree, Distances distances, Rules rules) {}

  private final Graph graph;
  private final Frontier frontier = new Frontier();
  private final int[] lastSearch;
  private final int[] arrivals;
  private int searches;

  // A trail is the start of a path, stored as its last inlet and the trail before that.
  private int[] lastOf = new int[64];
  private int[] before = new int[64];
  private int trails;

  Search(Graph graph) {
    this.graph = graph;
    lastSearch = new int[graph.inlets()];
    arrivals = new int[graph.inlets()];
  }

  /** The cheapest path. */
  int[] find(int start, Errand errand) {
    return find(start, errand, null, 1);
  }

  /**
   * Finds a path that closes no cycle among the dependencies, and adds its turns to them.
   *
   * @param patience by how many trails each channel may be reached. Whether a channel is safe
   *     depends on all that came before it, so the cheapest trail is not always the one that works.
   */
  int[] open(int start, Errand errand, Dependencies among, int patience) {
    int[] path = find(start, errand, among, patience);
    among.addPath(path);
    return path;
  }

  /** The inlets that the last search came to. */
  IntStream reached() {
    return Arrays.stream(lastOf, 0, trails);
  }

  private int[] find(int start, Errand errand, @Nullable Dependencies among, int patience) {
    frontier.clear();
    trails = 0;
    searches++;
    expand(newTrail(NONE, start), 0, errand);
    while (!frontier.isEmpty()) {
      long cost = frontier.leastCost();
      int trail = frontier.removeCheapest();
      int channel = lastOf[trail];
      int count = lastSearch[channel] == searches ? arrivals[channel] : 0;
      if (count < patience && !returns(trail) && (among == null || isSafe(trail, among))) {
        lastSearch[channel] = searches;
        arrivals[channel] = count + 1;
        if (errand.tree().isGoal(channel)) {
          return pathOf(trail);
        }
        expand(trail, cost - guess(channel, errand), errand);
      }
    }
    return NO_PATH;
  }

  private void expand(int trail, long cost, Errand errand) {
    int inlet = lastOf[trail];
    Tree tree = errand.tree();
    if (!tree.isBound(inlet)) {
      for (int exit : graph.exits(graph.to(inlet))) {
        offer(trail, exit, cost, errand);
      }
    } else if (tree.exit(inlet) != NONE) {
      offer(trail, tree.exit(inlet), cost, errand);
    }
  }

  private void offer(int trail, int exit, long cost, Errand errand) {
    long toll = errand.rules().toll(lastOf[trail], exit);
    if (toll != BARRED) {
      long total = cost + toll + (long) HOP * graph.weight(exit) + guess(exit, errand);
      frontier.add(total, newTrail(trail, exit));
    }
  }

  private static long guess(int channel, Errand errand) {
    Distances distances = errand.distances();
    return distances.hasWay(channel) ? (long) (HOP + TIE) * distances.from(channel) : UNKNOWN;
  }

  /** A path that comes back to a switch gains nothing, and a flat one could not serve it twice. */
  private boolean returns(int trail) {
    int at = graph.to(lastOf[trail]);
    for (int passed = before[trail]; passed != NONE; passed = before[passed]) {
      if (graph.to(lastOf[passed]) == at) {
        return true;
      }
    }
    return lastOf[0] < graph.channels() && graph.from(lastOf[0]) == at;
  }

  private boolean isSafe(int trail, Dependencies among) {
    if (!among.isSafe(lastOf[before[trail]], lastOf[trail])) {
      return false;
    }
    int[] path = pathOf(trail);
    return !among.leadsBack(path, path.length - 1);
  }

  private int newTrail(int earlier, int inlet) {
    if (trails == lastOf.length) {
      lastOf = Arrays.copyOf(lastOf, 2 * trails);
      before = Arrays.copyOf(before, 2 * trails);
    }
    lastOf[trails] = inlet;
    before[trails] = earlier;
    return trails++;
  }

  private int[] pathOf(int trail) {
    int length = 0;
    for (int at = trail; at != NONE; at = before[at]) {
      length++;
    }
    int[] path = new int[length];
    for (int at = trail; at != NONE; at = before[at]) {
      path[--length] = lastOf[at];
    }
    return path;
  }
}
