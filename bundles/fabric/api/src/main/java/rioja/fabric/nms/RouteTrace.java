package rioja.fabric.nms;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;

/**
 * The way of a packet, as read from the switches.
 *
 * @param failure why it does not arrive, or null if it does
 */
public record RouteTrace(
    DeviceName from, DeviceName to, DeviceId id, List<Hop> hops, @Nullable String failure) {
  /**
   * One switch on the way.
   *
   * @param out null if the switch has no exit for the packet
   */
  public record Hop(DeviceName at, int in, @Nullable Integer out) {}

  public RouteTrace {
    hops = List.copyOf(hops);
  }
}
