package rioja.nms.access;

import org.jspecify.annotations.Nullable;

/**
 * How a request reaches a device: out of one port of a switch that was reached before.
 *
 * @param via null for the controller's own neighbour
 */
public record Way(@Nullable ReachedSwitch via, int exit) {
  public static final Way NEIGHBOUR = new Way(null, 0);

  /** The number of switches passed. */
  public int hops() {
    return via == null ? 0 : via.way().hops() + 1;
  }
}
