package rioja.routing.core.region;

import java.util.Arrays;

/**
 * For each inlet, the least weight of a way to a tree's chassis within an order, were no switch
 * flat. Flat switches take no way away: the exit that suits the latest inlet in the order suits all
 * the others.
 */
final class Distances {
  private static final int FAR = Integer.MAX_VALUE;

  private final Graph graph;
  private final int[] distance;

  /** One pass does it, since every channel that may follow another lies later in the order. */
  Distances(Graph graph, Tree tree, Order order) {
    this.graph = graph;
    distance = new int[graph.inlets()];
    int[] nearest = new int[graph.switches()];
    Arrays.fill(nearest, FAR);
    for (int place = graph.channels() - 1; place >= 0; place--) {
      int channel = order.channelAt(place);
      distance[channel] =
          tree.isBound(channel) ? along(tree, order, channel) : nearest[graph.to(channel)];
      int from = graph.from(channel);
      nearest[from] = Math.min(nearest[from], through(channel));
    }
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      distance[source] =
          tree.isBound(source) ? along(tree, order, source) : nearest[graph.to(source)];
    }
  }

  boolean hasWay(int inlet) {
    return distance[inlet] != FAR;
  }

  int from(int inlet) {
    return distance[inlet];
  }

  private int along(Tree tree, Order order, int inlet) {
    int exit = tree.exit(inlet);
    if (exit != Graph.NONE && order.permits(inlet, exit)) {
      return through(exit);
    }
    return tree.isGoal(inlet) ? 0 : FAR;
  }

  private int through(int channel) {
    return distance[channel] == FAR ? FAR : distance[channel] + graph.weight(channel);
  }
}
