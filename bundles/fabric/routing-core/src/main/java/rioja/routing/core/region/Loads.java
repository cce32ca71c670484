package rioja.routing.core.region;

import rioja.routing.core.region.LocalTraffic.Delivery;

/** The number of flows on each channel, with one flow for each ordered pair of endpoints. */
public final class Loads {
  private final LocalTraffic local;
  private final double[] flows;
  private double highest = 1;

  Loads(LocalTraffic local) {
    this.local = local;
    flows = local.inside();
  }

  public LocalTraffic local() {
    return local;
  }

  public double on(int channel) {
    return flows[channel];
  }

  /** Adds flows to a channel and to all that they take after it. Fewer than none are taken away. */
  public void add(Tree tree, int first, double more) {
    int last = first;
    for (int hop = first; hop != Graph.NONE; hop = tree.exit(hop)) {
      add(hop, more);
      last = hop;
    }
    for (Delivery delivery : local.after(last)) {
      add(delivery.trunk(), more * delivery.share());
    }
  }

  /** A channel's load on a scale that ends at the highest load seen so far. */
  int share(int channel, int scale) {
    return (int) (flows[channel] * scale / highest);
  }

  private void add(int channel, double more) {
    flows[channel] += more;
    if (flows[channel] > highest) {
      highest = flows[channel];
    }
  }
}
