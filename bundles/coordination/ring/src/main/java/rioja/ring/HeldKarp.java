package rioja.ring;

/** The cheapest tour, by dynamic programming over the sets of stops that remain. */
final class HeldKarp {
  /** The table for this many takes 4 MiB, and more than doubles with each further stop. */
  static final int MOST_STOPS = 16;

  private final double[][] costs;

  /** The tour starts and ends at the last stop, so no set holds that one. */
  private final int home;

  /** At {@code [stop][set]}, the least cost from the stop through all of the set, and home. */
  private final double[][] onward;

  private HeldKarp(double[][] costs) {
    this.costs = costs;
    home = costs.length - 1;
    onward = new double[costs.length][1 << home];
    for (int set = 0; set < 1 << home; set++) {
      for (int stop = 0; stop < home; stop++) {
        onward[stop][set] = set == 0 ? costs[stop][home] : via(stop, bestNext(stop, set), set);
      }
    }
  }

  static int[] tour(double[][] costs) {
    HeldKarp table = new HeldKarp(costs);
    int[] tour = new int[costs.length];
    tour[0] = table.home;
    int remaining = (1 << table.home) - 1;
    for (int place = 1; place < tour.length; place++) {
      tour[place] = table.bestNext(tour[place - 1], remaining);
      remaining &= ~(1 << tour[place]);
    }
    return tour;
  }

  private int bestNext(int stop, int set) {
    int best = Integer.numberOfTrailingZeros(set);
    for (int next = best + 1; next < home; next++) {
      if ((set & 1 << next) != 0 && via(stop, next, set) < via(stop, best, set)) {
        best = next;
      }
    }
    return best;
  }

  private double via(int stop, int next, int set) {
    return costs[stop][next] + onward[next][set & ~(1 << next)];
  }
}
