package rioja.routing.balanced;

/**
 * What load costs: a little for each flow on each link, and steeply more as a link nears the load
 * of the busiest. A link of weight 2 is twice as long and fills twice as fast.
 *
 * @param peak the load at which a link of weight 1 counts as full
 * @param hop what a flow pays on an idle link, where it pays 8 on a full one
 */
record Price(double peak, double hop) {
  /** The cost of one more flow. */
  double marginal(double load, int weight) {
    double use = load * weight / peak;
    double cube = use * use * use;
    return weight * (hop + 8 * cube * cube * use);
  }

  /** The cost of many more, of which each raises the price of the next. */
  double ofAdding(double flows, double load, int weight) {
    return hop * weight * flows + peak * (crowding(load + flows, weight) - crowding(load, weight));
  }

  private double crowding(double load, int weight) {
    double use = load * weight / peak;
    double square = use * use;
    return square * square * square * square;
  }
}
