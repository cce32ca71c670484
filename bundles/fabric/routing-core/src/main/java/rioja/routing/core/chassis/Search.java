package rioja.routing.core.chassis;

import java.util.ArrayList;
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
      int estimate,
      long firstLoad,
      long totalLoad,
      int age)
      implements Comparable<Trail> {
    @Override
    public int compareTo(Trail other) {
      if (displaced != other.displaced) {
        return Integer.compare(displaced, other.displaced);
      }
      if (estimate != other.estimate) {
        return Integer.compare(estimate, other.estimate);
      }
      if (firstLoad != other.firstLoad) {
        return Long.compare(firstLoad, other.firstLoad);
      }
      return totalLoad != other.totalLoad
          ? Long.compare(totalLoad, other.totalLoad)
          : Integer.compare(age, other.age);
    }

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
  private final Queue<Trail> open = new PriorityQueue<>();
  private final Set<Channel> closed = new HashSet<>();
  private int trails;

  Search(Network network, Tree tree) {
    this.network = network;
    this.tree = tree;
    remaining = network.distancesTo(tree.root());
  }

  Optional<List<Channel>> from(int source) {
    network.leaving(source).forEach(channel -> extend(null, channel));
    while (!open.isEmpty()) {
      Trail trail = open.remove();
      if (tree.displaces(trail.last) && !tree.canRedirect(trail.last)) {
        continue;
      }
      if (trail.last.to == tree.root()) {
        return Optional.of(trail.channels());
      }
      if (closed.add(trail.last)) {
        for (Channel next : network.leaving(trail.last.to)) {
          if (trail.last.mayPrecede(next) && !trail.visits(next.to)) {
            extend(trail, next);
          }
        }
      }
    }
    return Optional.empty();
  }

  private void extend(@Nullable Trail trail, Channel next) {
    boolean displaces = tree.displaces(next);
    if (remaining[next.to] == Network.FAR || !tree.fits(next.from)) {
      return;
    }
    int rest = next.weight + remaining[next.to];
    open.add(
        trail == null
            ? new Trail(null, next, 0, next.weight, rest, next.load, next.load, trails++)
            : new Trail(
                trail,
                next,
                trail.displaced + (displaces ? 1 : 0),
                trail.length + next.weight,
                trail.length + rest,
                trail.firstLoad,
                trail.totalLoad + next.load,
                trails++));
  }
}
