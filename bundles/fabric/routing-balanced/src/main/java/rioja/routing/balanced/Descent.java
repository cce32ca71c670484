package rioja.routing.balanced;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.List;
import rioja.routing.core.region.Graph;
import rioja.routing.core.region.Loads;
import rioja.routing.core.region.LocalTraffic.Delivery;
import rioja.routing.core.region.Order;
import rioja.routing.core.region.Tree;

/**
 * Evens out the load by changing one table entry at a time, whenever that lowers the total cost.
 */
final class Descent {
  private static final int ROUNDS = 5;
  private static final double HOP = 0.2;
  private static final double NO_WAY = Double.POSITIVE_INFINITY;

  /** How much cheaper an exit must look to be worth trying. */
  private static final double GAIN = 1.02;

  /** How much cheaper it must be to be worth a write to a switch. */
  private static final double WRITE = 1.5;

  private final Graph graph;
  private final Order order;
  private final Loads loads;
  private final double[] flows;
  private final double[] cost;
  private final int[] cheapest;
  private final int[] passing;
  private Price price = new Price(1, HOP);

  Descent(Graph graph, Order order, Loads loads) {
    this.graph = graph;
    this.order = order;
    this.loads = loads;
    flows = new double[graph.channels()];
    cost = new double[graph.channels()];
    cheapest = new int[graph.switches()];
    passing = new int[graph.switches()];
  }

  void run(List<Tree> trees) {
    for (int round = 0; round < ROUNDS; round++) {
      double peak = 1;
      for (int channel = 0; channel < graph.channels(); channel++) {
        peak = Math.max(peak, loads.on(channel) * graph.weight(channel));
      }
      price = new Price(peak, HOP);
      trees.forEach(this::improve);
    }
  }

  /** Works from the destination outwards, so that each choice knows the cost of what follows. */
  private void improve(Tree tree) {
    countFlows(tree);
    Arrays.fill(cheapest, NONE);
    Arrays.fill(passing, 0);
    for (int place = graph.channels() - 1; place >= 0; place--) {
      int channel = order.channelAt(place);
      if (!graph.isFlat(graph.to(channel))) {
        reconsider(tree, channel, flows[channel]);
      }
      appraise(tree, channel);
    }
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      int at = graph.to(source);
      // A flat switch's exit must suit all that may pass through, so such a switch is left alone.
      if (tree.exit(source) != NONE && (!graph.isFlat(at) || passing[at] == 0)) {
        reconsider(tree, source, (double) tree.flowsPerSource() * graph.sharers(source));
      }
    }
  }

  private void countFlows(Tree tree) {
    Arrays.fill(flows, 0);
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      boolean mayBeLost = graph.isFrozen(graph.to(source));
      if (mayBeLost ? tree.arrives(source, order) : tree.exit(source) != NONE) {
        flows[tree.exit(source)] += tree.flowsPerSource();
      }
    }
    for (int place = 0; place < graph.channels(); place++) {
      int channel = order.channelAt(place);
      if (flows[channel] > 0 && tree.exit(channel) != NONE) {
        flows[tree.exit(channel)] += flows[channel];
      }
    }
  }

  private void appraise(Tree tree, int channel) {
    int exit = tree.exit(channel);
    if (exit != NONE && order.permits(channel, exit)) {
      cost[channel] = cost[exit];
      passing[graph.to(channel)]++;
    } else {
      cost[channel] = tree.isGoal(channel) ? deliveryCost(channel) : NO_WAY;
    }
    if (cost[channel] < NO_WAY) {
      cost[channel] += marginal(channel);
      int from = graph.from(channel);
      if (cheapest[from] == NONE || cost[channel] < cost[cheapest[from]]) {
        cheapest[from] = channel;
      }
    }
  }

  private double deliveryCost(int goal) {
    double sum = 0;
    for (Delivery by : loads.local().after(goal)) {
      sum += by.share() * marginal(by.trunk());
    }
    return sum;
  }

  private double marginal(int channel) {
    return price.marginal(loads.on(channel), graph.weight(channel));
  }

  private void reconsider(Tree tree, int inlet, double carried) {
    int better = cheapest[graph.to(inlet)];
    int held = tree.exit(inlet);
    if (better == NONE || better == held || better == Graph.reverse(inlet) || !tree.isOpen(inlet)) {
      return;
    }
    double margin = held == tree.installedExit(inlet) ? WRITE : 1;
    if (carried == 0) {
      tree.setExit(inlet, better);
    } else if (cost[better] * GAIN * margin < cost[held]) {
      tree.setExit(inlet, move(tree, carried, held, better, margin));
    }
  }

  /** Puts flows on the cheaper of two ways at today's loads, and returns its first channel. */
  private int move(Tree tree, double carried, int held, int other, double margin) {
    loads.add(tree, held, -carried);
    int chosen = costOf(tree, other, carried) * margin < costOf(tree, held, carried) ? other : held;
    loads.add(tree, chosen, carried);
    return chosen;
  }

  private double costOf(Tree tree, int first, double carried) {
    double sum = 0;
    int last = first;
    for (int hop = first; hop != NONE; hop = tree.exit(hop)) {
      sum += price.ofAdding(carried, loads.on(hop), graph.weight(hop));
      last = hop;
    }
    for (Delivery by : loads.local().after(last)) {
      sum += price.ofAdding(carried * by.share(), loads.on(by.trunk()), graph.weight(by.trunk()));
    }
    return sum;
  }
}
