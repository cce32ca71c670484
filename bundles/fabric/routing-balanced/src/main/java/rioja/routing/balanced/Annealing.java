package rioja.routing.balanced;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import rioja.routing.core.region.Dependencies;
import rioja.routing.core.region.Graph;
import rioja.routing.core.region.LocalTraffic;
import rioja.routing.core.region.LocalTraffic.Delivery;
import rioja.routing.core.region.Order;

/**
 * Lets the traffic choose its turns. Each round routes a fluid model of all flows over the
 * backbone, fining those that step backward in the order, and then makes a new order of the busiest
 * turns. The fine rises until next to nothing steps backward.
 */
final class Annealing {

  /** An order, with the load that its busiest link is expected to carry. */
  record Outcome(Order order, double peak) {}

  private static final int ROUNDS = 14;
  private static final int SETTLING_ROUNDS = 2;

  /** A fine is in the units of {@link Price}, in which an idle link costs {@link #HOP}. */
  private static final double FIRST_FINE = 0.5;

  private static final double LAST_FINE = 20;
  private static final double PROHIBITIVE = 1e6;
  private static final double HOP = 0.5;

  /** The share of the flows that a round routes anew. More would make the loads swing. */
  private static final double STEP = 0.25;

  /** The share of a turn's past use that a round remembers. */
  private static final double MEMORY = 0.5;

  /**
   * How much more a backward turn counts for each unit of fine that its flows were willing to pay.
   */
  private static final double URGENCY = 0.5;

  private static final int MOST_BACKWARD_STEPS = 2;
  private static final double NO_WAY = Double.POSITIVE_INFINITY;

  private final Graph graph;
  private final Backbone backbone;
  private final LocalTraffic local;
  private final int[] given;
  private final int[] switches;
  private final double[] load;
  private final float[][] loadFor;
  private final double[] use;

  // For the destination in hand: by channel, and then by switch.
  private final double[] price;
  private final double[] flow;
  private final int[] next;
  private final double[] cost;
  private final int[] exit;
  private final double[] finedCost;
  private final int[] finedExit;

  private Order order;
  private int[] channels;
  private int rounds;
  private double peak = 1;
  private double astray;

  private Annealing(Graph graph, Backbone backbone, LocalTraffic local, int[] given, Order start) {
    this.graph = graph;
    this.backbone = backbone;
    this.local = local;
    this.given = given;
    order = start;
    channels = backbone.channelsBackwards(start);
    switches = backbone.switches();
    load = local.inside();
    loadFor = new float[graph.chassis()][graph.channels()];
    use = new double[graph.turns()];
    price = new double[graph.channels()];
    flow = new double[graph.channels()];
    next = new int[graph.channels()];
    cost = new double[graph.switches()];
    exit = new int[graph.switches()];
    finedCost = new double[graph.switches()];
    finedExit = new int[graph.switches()];
  }

  /** Improves an order, keeping the given turns forward in it. */
  static Outcome run(Graph graph, Backbone backbone, LocalTraffic local, int[] given, Order start) {
    Annealing annealing = new Annealing(graph, backbone, local, given, start);
    annealing.settle();
    annealing.reorder();
    for (int round = 1; round <= ROUNDS; round++) {
      annealing.route(FIRST_FINE * StrictMath.pow(LAST_FINE / FIRST_FINE, (double) round / ROUNDS));
      annealing.reorder();
    }
    annealing.settle();
    // Flows that the order leaves no way will need one, and may well find it on the busiest link.
    return new Outcome(annealing.order, annealing.peak + annealing.astray);
  }

  private void settle() {
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
      route(PROHIBITIVE);
    }
  }

  private void route(double fine) {
    for (int turn = 0; turn < use.length; turn++) {
      use[turn] *= MEMORY;
    }
    astray = 0;
    rounds++;
    for (int to = 0; to < graph.chassis(); to++) {
      findWays(to, fine);
      send(to, fine);
      // The first round starts from empty links, so its scale must grow as they fill.
      if (rounds == 1 || to == graph.chassis() - 1) {
        peak =
            Arrays.stream(channels)
                .mapToDouble(c -> load[c] * graph.weight(c))
                .reduce(1, Math::max);
      }
    }
  }

  private void findWays(int to, double fine) {
    Price prices = new Price(peak, HOP);
    for (int channel : channels) {
      price[channel] = prices.marginal(load[channel], graph.weight(channel));
    }
    for (int at : switches) {
      cost[at] = NO_WAY;
    }
    for (int steps = 0; steps <= MOST_BACKWARD_STEPS; steps++) {
      for (int at : switches) {
        finedCost[at] = cost[at] + fine;
        finedExit[at] = exit[at];
        cost[at] = NO_WAY;
      }
      sweep(to);
    }
  }

  /** Finds the cheapest ways that go forward, or step backward onto a way of the sweep before. */
  private void sweep(int to) {
    for (int channel : channels) {
      int at = graph.to(channel);
      double total = price[channel];
      if (graph.chassisOf(at) == to) {
        total += deliveryCost(channel);
        next[channel] = NONE;
      } else if (cost[at] <= finedCost[at]) {
        total += cost[at];
        next[channel] = exit[at];
      } else {
        total += finedCost[at];
        next[channel] = finedExit[at];
      }
      int from = graph.from(channel);
      if (total < cost[from]) {
        cost[from] = total;
        exit[from] = channel;
      }
    }
  }

  /** Only trunks of the backbone have a price. */
  private double deliveryCost(int channel) {
    double sum = 0;
    for (Delivery by : local.after(channel)) {
      sum += by.share() * price[by.trunk()];
    }
    return sum;
  }

  private void send(int to, double fine) {
    for (Backbone.Senders senders : backbone.senders()) {
      if (senders.chassis() != to) {
        double flows = (double) senders.count() * graph.endpoints(to);
        follow(firstHop(senders), flows);
      }
    }
    double step = Math.max(STEP, 1.0 / rounds);
    for (int channel : channels) {
      double change = step * (flow[channel] - loadFor[to][channel]);
      loadFor[to][channel] += (float) change;
      load[channel] += change;
      if (flow[channel] > 0 && next[channel] != NONE) {
        boolean forward = order.permits(channel, next[channel]);
        use[graph.turn(channel, next[channel])] +=
            flow[channel] * (forward ? 1 : 1 + URGENCY * fine);
        astray += forward ? 0 : flow[channel];
      }
      flow[channel] = 0;
    }
  }

  private void follow(int first, double flows) {
    for (int hop = first; hop != NONE; hop = next[hop]) {
      flow[hop] += flows;
      if (next[hop] == NONE) {
        for (Delivery by : local.after(hop)) {
          flow[by.trunk()] += flows * by.share();
        }
      }
    }
  }

  private int firstHop(Backbone.Senders senders) {
    int first = NONE;
    double least = NO_WAY;
    for (int at : senders.nearest()) {
      if (cost[at] < least) {
        least = cost[at];
        first = exit[at];
      }
    }
    return first;
  }

  private void reorder() {
    int[] busiestFirst =
        IntStream.range(0, use.length)
            .filter(turn -> use[turn] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(turn -> -use[turn]))
            .mapToInt(turn -> turn)
            .toArray();
    order = new Dependencies(graph, order).addEach(given).addEach(busiestFirst).order();
    channels = backbone.channelsBackwards(order);
  }
}
