package rioja.ring;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import rioja.ring.CostGraph.Link;

/**
 * A tour of the roots, from the graph's first. A leg may pass any router or root on its way.
 *
 * @param exact whether no cheaper tour can exist
 */
public record Ring(List<Leg> legs, boolean exact) {
  /** A shortest path from one root to the next, with both in it. */
  public record Leg(List<NodeName> path, BigDecimal cost) {
    private static Leg along(NodeName start, List<Link> links) {
      List<NodeName> path = new ArrayList<>(List.of(start));
      BigDecimal cost = BigDecimal.ZERO;
      for (Link link : links) {
        path.add(link.farFrom(path.get(path.size() - 1)));
        cost = cost.add(BigDecimal.valueOf(link.cost()));
      }
      return new Leg(List.copyOf(path), cost);
    }
  }

  /** The cheapest ring that can be found. Refuses a graph that is disconnected. */
  public static Ring through(CostGraph graph) {
    ShortestPaths paths = new ShortestPaths(graph);
    double[][] costs = paths.costs();
    int roots = costs.length;
    boolean exact = roots <= HeldKarp.MOST_STOPS;
    int[] tour = exact ? HeldKarp.tour(costs) : LocalSearch.tour(costs);
    int first = IntStream.range(0, roots).filter(place -> tour[place] == 0).findAny().orElseThrow();
    List<Leg> legs = new ArrayList<>();
    for (int place = first; place < first + roots; place++) {
      int from = tour[place % roots];
      int to = tour[(place + 1) % roots];
      legs.add(Leg.along(graph.roots().get(from), paths.between(from, to)));
    }
    return new Ring(List.copyOf(legs), exact);
  }

  public List<NodeName> order() {
    return legs.stream().map(leg -> leg.path().get(0)).toList();
  }

  public BigDecimal cost() {
    return legs.stream().map(Leg::cost).reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
