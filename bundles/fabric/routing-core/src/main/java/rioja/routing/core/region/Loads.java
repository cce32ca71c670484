package rioja.routing.core.region;

/** The number of flows on each channel, with one flow for each ordered pair of endpoints. */
public final class Loads {
  private final long[] flows;
  private long peak = 1;

  Loads(Graph graph) {
    flows = new long[graph.channels()];
  }

  public long on(int channel) {
    return flows[channel];
  }

  public void add(int channel, long more) {
    flows[channel] += more;
    peak = Math.max(peak, flows[channel]);
  }

  /** Adds one endpoint's flows along its route, or with a sign of -1 takes them away. */
  void addRoute(Tree tree, int source, int sign) {
    for (int hop = tree.exit(source); hop != Graph.NONE; hop = tree.exit(hop)) {
      add(hop, (long) sign * tree.flowsPerSource());
    }
  }

  /** A channel's load on a scale that ends at the highest load seen so far. */
  int share(int channel, int scale) {
    return (int) (flows[channel] * scale / peak);
  }
}
