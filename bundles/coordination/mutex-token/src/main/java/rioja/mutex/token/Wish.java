package rioja.mutex.token;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import rioja.cluster.region.RegionName;

/**
 * One region's request. The earlier one has priority, and then the lower name.
 *
 * @param time by the regions' logical clock
 */
record Wish(long time, RegionName region) implements Comparable<Wish> {
  private static final Comparator<Wish> PRIORITY =
      Comparator.comparingLong(Wish::time).thenComparing(Wish::region);

  Wish {
    requireNonNull(region);
  }

  @Override
  public int compareTo(Wish other) {
    return PRIORITY.compare(this, other);
  }
}
