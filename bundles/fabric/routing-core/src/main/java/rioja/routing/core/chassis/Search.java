package rioja.routing.core.chassis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One A* search, from a switch that has no route to the root of a tree. Its states are channels
 * rather than switches, because what may follow depends on the way in.
 *
 * <p>A path may take over another switch's exit, but only as a last resort. That is what lets one
 * exit for each ID serve every switch under up/down turns, in whatever order they are routed.
 */
final class Search {
  /** A partial path, named by its last channel. */
  private record Trail(
      @Nullable Trail before,
      Channel last,
      int displaced,
      int length,
      long firstLoad,
      long totalLoad,
      int age) {
    boolean visits(int at) {
      return last.from == at || (before != null && before.visits(at));
    }

    List<Channel> channels() {
      List<Channel> channels = before == null ? new ArrayList<>() : before.channels();
      channels.add(last);
      return channels;
    }
  }

  private final Network network;
  private final Tree tree;
  private final int[] remaining;
  private final Queue<Trail> open;
  private final Set<Channel> closed = new HashSet<>();
  private int trails;

  Search(Network network, Tree tree) {
    this.network = network;
    this.tree = tree;
    int[] distances = network.distancesTo(tree.root());
    remaining = distances;
    open =
        new PriorityQueue<>(
            Comparator.comparingInt(Trail::displaced)
                .thenComparingInt(trail -> trail.length + distances[trail.last.to])
                .thenComparingLong(Trail::firstLoad)
                .thenComparingLong(Trail::totalLoad)
                .thenComparingInt(Trail::age));
  }

  Optional<List<Channel>> from(int source) {
    network.leaving(source).forEach(channel -> extend(null, channel));
    while (!open.isEmpty()) {
      Trail trail = open.remove();
      if (trail.last.to == tree.root()) {
        return Optional.of(trail.channels());
      }
      if (closed.add(trail.last)) {
        network.leaving(trail.last.to).stream()
            .filter(next -> trail.last.onward.contains(next) && !trail.visits(next.to))
            .forEach(next -> extend(trail, next));
      }
    }
    return Optional.empty();
  }

  private void extend(@Nullable Trail trail, Channel next) {
    boolean displaces = tree.displaces(next);
    if (remaining[next.to] == Network.FAR
        || !network.canHold(next.from, tree.destination().id())
        || (displaces && !tree.canRedirect(next))) {
      return;
    }
    open.add(
        trail == null
            ? new Trail(null, next, 0, next.weight, next.load, next.load, trails++)
            : new Trail(
                trail,
                next,
                trail.displaced + (displaces ? 1 : 0),
                trail.length + next.weight,
                trail.firstLoad,
                trail.totalLoad + next.load,
                trails++));
  }
}
