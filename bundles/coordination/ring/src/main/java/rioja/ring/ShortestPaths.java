package rioja.ring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import rioja.ring.CostGraph.Link;

/** Dijkstra's algorithm between roots, which go by their places in the graph's list. */
final class ShortestPaths {
  private record Hop(int from, int to, Link link) {}

  private record Reached(int node, double cost) {}

  private final Map<NodeName, Integer> numbers = new HashMap<>();
  private final List<NodeName> names = new ArrayList<>();
  private final List<List<Hop>> hops = new ArrayList<>();
  private final int roots;

  ShortestPaths(CostGraph graph) {
    roots = graph.roots().size();
    graph.roots().forEach(this::number);
    for (Link link : graph.links()) {
      int a = number(link.a());
      int b = number(link.b());
      hops.get(a).add(new Hop(a, b, link));
      hops.get(b).add(new Hop(b, a, link));
    }
  }

  /** The cost from each root to each. */
  double[][] costs() {
    double[][] costs = new double[roots][];
    Arrays.setAll(costs, root -> Arrays.copyOf(explore(root, new Hop[names.size()]), roots));
    return costs;
  }

  List<Link> between(int from, int to) {
    // Explored backwards, so that following the arrivals leads forwards.
    Hop[] arrivals = new Hop[names.size()];
    explore(to, arrivals);
    List<Link> path = new ArrayList<>();
    for (int at = from; at != to; at = arrivals[at].from()) {
      path.add(arrivals[at].link());
    }
    return path;
  }

  /** Gives the cost to each node, and fills in the last hop of the way there. */
  private double[] explore(int root, Hop[] arrivals) {
    double[] costs = new double[names.size()];
    Arrays.fill(costs, Double.POSITIVE_INFINITY);
    costs[root] = 0;
    Queue<Reached> frontier = new PriorityQueue<>(Comparator.comparingDouble(Reached::cost));
    frontier.add(new Reached(root, 0));
    while (!frontier.isEmpty()) {
      Reached nearest = frontier.remove();
      if (nearest.cost() > costs[nearest.node()]) {
        continue;
      }
      for (Hop hop : hops.get(nearest.node())) {
        double cost = nearest.cost() + hop.link().cost();
        if (cost < costs[hop.to()]) {
          costs[hop.to()] = cost;
          arrivals[hop.to()] = hop;
          frontier.add(new Reached(hop.to(), cost));
        }
      }
    }
    for (int node = 0; node < costs.length; node++) {
      if (Double.isInfinite(costs[node])) {
        throw CostGraph.refusal(
            "the graph is disconnected: no path leads from %s to %s"
                .formatted(names.get(root), names.get(node)));
      }
    }
    return costs;
  }

  private int number(NodeName name) {
    return numbers.computeIfAbsent(
        name,
        added -> {
          names.add(added);
          hops.add(new ArrayList<>());
          return names.size() - 1;
        });
  }
}
