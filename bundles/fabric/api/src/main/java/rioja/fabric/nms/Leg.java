package rioja.fabric.nms;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;

/**
 * A packet's way through one chassis, as read from the switches.
 *
 * @param onward where it enters the next chassis, or null if it goes no further
 * @param failure why it is lost, or null if it arrives or goes on
 */
public record Leg(List<RouteTrace.Hop> hops, @Nullable PortRef onward, @Nullable String failure) {
  public Leg {
    hops = List.copyOf(hops);
  }
}
