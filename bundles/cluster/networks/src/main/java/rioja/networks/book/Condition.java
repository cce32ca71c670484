package rioja.networks.book;

import org.jspecify.annotations.Nullable;

/**
 * How a network stands in this region.
 *
 * @param reserved whether its paths have their bandwidth
 * @param cut the flows that have no path although their members are there
 * @param trouble what is wrong, for people
 */
public record Condition(boolean reserved, int cut, @Nullable String trouble) {
  /** Whether other paths could help. */
  public boolean lacksRoom() {
    return !reserved || cut > 0;
  }
}
