package rioja.routing.core.region;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Up/down turns: each switch but a root is placed after a neighbour, and no route climbs again once
 * it has descended. That leaves no cycle, and joins every pair that the links join.
 */
public final class UpDown {
  private UpDown() {}

  /** The order of channels for switches that are placed so, the lowest place being the top. */
  public static Order order(Graph graph, int[] place) {
    return Order.by(
        graph,
        Comparator.comparingInt(
            channel -> {
              int from = place[graph.from(channel)] + 1;
              return place[graph.to(channel)] < from ? -from : from;
            }));
  }

  /** Places the switches breadth first over the given channels, except that hubs come early. */
  static Order hubsFirst(Graph graph, IntPredicate counts) {
    int[] links = new int[graph.switches()];
    Arrays.setAll(links, at -> (int) Arrays.stream(graph.exits(at)).filter(counts).count());
    int[] met = new int[graph.switches()];
    int[] place = new int[graph.switches()];
    Comparator<Integer> mostLinks = Comparator.comparingInt(at -> -links[at]);
    Queue<Integer> frontier = new PriorityQueue<>(mostLinks.thenComparingInt(at -> met[at]));
    int meetings = 0;
    int placed = 0;
    for (int root : IntStream.range(0, graph.switches()).boxed().sorted(mostLinks).toList()) {
      if (met[root] == 0) {
        met[root] = ++meetings;
        frontier.add(root);
      }
      while (!frontier.isEmpty()) {
        int at = frontier.remove();
        place[at] = placed++;
        for (int exit : graph.exits(at)) {
          if (counts.test(exit) && met[graph.to(exit)] == 0) {
            met[graph.to(exit)] = ++meetings;
            frontier.add(graph.to(exit));
          }
        }
      }
    }
    return order(graph, place);
  }

  /** The turns from these channels that an order permits. */
  public static IntStream turns(Graph graph, Order order, IntStream inlets) {
    return inlets.flatMap(
        inlet ->
            Arrays.stream(graph.exits(graph.to(inlet)))
                .filter(exit -> order.permits(inlet, exit))
                .map(exit -> graph.turn(inlet, exit)));
  }
}
