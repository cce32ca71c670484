package rioja.cluster.records;

import java.util.Comparator;
import rioja.fabric.DeviceName;

/** Two endpoints that an operator wants joined in both directions. The lower name comes first. */
public record WantedRoute(DeviceName a, DeviceName b) implements Comparable<WantedRoute> {
  /** The most routes of a region. */
  public static final int LIMIT = 4096;

  public WantedRoute {
    if (a.compareTo(b) > 0) {
      DeviceName lower = b;
      b = a;
      a = lower;
    }
  }

  @Override
  public int compareTo(WantedRoute other) {
    return Comparator.comparing(WantedRoute::a).thenComparing(WantedRoute::b).compare(this, other);
  }

  @Override
  public String toString() {
    return a + " - " + b;
  }
}
