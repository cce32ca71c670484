package rioja.routing.core.region;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * All channels in a row. Routes that only move forward in it cannot deadlock, and every set of
 * routes that cannot deadlock moves forward in some order.
 */
public final class Order {
  private final int[] channels;
  private final int[] rank;

  /** The channels by rising key. */
  public static Order by(Graph graph, Comparator<Integer> key) {
    return new Order(
        graph, IntStream.range(0, graph.channels()).boxed().sorted(key).mapToInt(c -> c).toArray());
  }

  private Order(Graph graph, int[] channels) {
    this.channels = channels;
    rank = new int[graph.inlets()];
    Arrays.fill(rank, -1);
    for (int place = 0; place < channels.length; place++) {
      rank[channels[place]] = place;
    }
  }

  Order(Order other) {
    channels = other.channels.clone();
    rank = other.rank.clone();
  }

  /** The place of an inlet. Endpoints come before all channels. */
  public int rank(int inlet) {
    return rank[inlet];
  }

  public int channelAt(int place) {
    return channels[place];
  }

  /** Whether a turn leads forward, and not back over the same link. */
  public boolean permits(int inlet, int exit) {
    return rank[inlet] < rank[exit] && exit != Graph.reverse(inlet);
  }

  boolean permits(int[] path) {
    for (int hop = 1; hop < path.length; hop++) {
      if (!permits(path[hop - 1], path[hop])) {
        return false;
      }
    }
    return true;
  }

  void put(int channel, int place) {
    channels[place] = channel;
    rank[channel] = place;
  }
}
