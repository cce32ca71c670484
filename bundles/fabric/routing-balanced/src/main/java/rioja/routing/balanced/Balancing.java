package rioja.routing.balanced;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import rioja.routing.core.region.Graph;
import rioja.routing.core.region.Loads;
import rioja.routing.core.region.LocalTraffic;
import rioja.routing.core.region.Order;
import rioja.routing.core.region.Strategy;
import rioja.routing.core.region.Tree;

/** Chooses turns to suit the traffic, and then spreads the flows over them. */
final class Balancing implements Strategy {
  /** With more of the flows in place than this, their turns leave little to choose. */
  private static final double MOSTLY_KEPT = 0.5;

  /** Chassis times channels, over all attempts. A small region gets several for the same time. */
  private static final long EFFORT = 100_000;

  private static final int MOST_ATTEMPTS = 8;

  @Override
  public Order order(Graph graph, LocalTraffic local, int[] given, double keptShare) {
    if (keptShare > MOSTLY_KEPT || graph.firstFibre() == graph.channels()) {
      return PLAIN.order(graph, local, given, keptShare);
    }
    Backbone backbone = new Backbone(graph);
    int[] roots = backbone.switches();
    long affordable = EFFORT / ((long) graph.chassis() * graph.channels());
    int attempts = (int) Math.max(1, Math.min(affordable, MOST_ATTEMPTS));
    return IntStream.range(0, attempts)
        .map(attempt -> roots[attempt * roots.length / attempts])
        .distinct()
        .mapToObj(
            root -> Annealing.run(graph, backbone, local, given, backbone.depthFirstFrom(root)))
        .min(Comparator.comparingDouble(Annealing.Outcome::peak))
        .orElseThrow()
        .order();
  }

  @Override
  public void improve(Graph graph, Order order, List<Tree> trees, Loads loads) {
    new Descent(graph, order, loads).run(trees);
  }
}
