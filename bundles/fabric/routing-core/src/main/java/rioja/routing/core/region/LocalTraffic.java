package rioja.routing.core.region;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The load that the local tables put on trunks, which routes between chassis must reckon with. */
public final class LocalTraffic {
  /** A trunk that carries a share, from 0 to 1, of the flows that enter a chassis at one switch. */
  public record Delivery(int trunk, double share) {}

  private static final Delivery[] NO_DELIVERIES = {};

  private final Graph graph;
  private final double[] inside;
  private final Delivery[][] deliveries;

  LocalTraffic(Graph graph, List<LocalRoutes> routes) {
    this.graph = graph;
    inside = new double[graph.channels()];
    deliveries = new Delivery[graph.switches()][];
    int[] fibres = new int[graph.chassis()];
    for (int fibre = graph.firstFibre(); fibre < graph.channels(); fibre++) {
      fibres[graph.chassisOf(graph.to(fibre))]++;
    }
    for (int at = 0; at < graph.switches(); at++) {
      int chassis = graph.chassisOf(at);
      int senders = graph.attached(at);
      routes.get(chassis).visitTrunks(at, trunk -> inside[trunk] += senders);
      deliveries[at] =
          graph.isGateway(at) ? notable(routes.get(chassis), at, fibres[chassis]) : NO_DELIVERIES;
    }
  }

  /** For each channel, the flows on it between endpoints of its own chassis. */
  public double[] inside() {
    return inside.clone();
  }

  /** Where flows go once a fibre has brought them to their chassis. */
  public Delivery[] after(int fibre) {
    return deliveries[graph.to(fibre)];
  }

  /**
   * Leaves out the many trunks that lead away from the gateways with too small a share ever to be
   * as busy as the chassis's fibres.
   */
  private Delivery[] notable(LocalRoutes routes, int gateway, int fibres) {
    double each = 1.0 / graph.endpoints(graph.chassisOf(gateway));
    Map<Integer, Double> shares = new TreeMap<>();
    routes.visitTrunks(gateway, trunk -> shares.merge(trunk, each, Double::sum));
    return shares.entrySet().stream()
        .map(share -> new Delivery(share.getKey(), share.getValue()))
        .filter(by -> by.share() * fibres > 0.5 || graph.isGateway(graph.to(by.trunk())))
        .toArray(Delivery[]::new);
  }
}
