package rioja.cluster.linktest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.RouteTrace;

/**
 * How a link test went.
 *
 * @param path the switches from the sender to the receiver, as far as they could be read
 * @param verified the number of transfers that arrived intact
 * @param throughput of those, or null if there were none
 * @param newErrors at the switch ports on the way there and back, counted during the test
 * @param caveats sentences on what could not be looked at
 * @param failure why the test stopped, or null if it passed
 */
public record LinkTestReport(
    LinkTestOrder order,
    List<RouteTrace.Hop> path,
    int verified,
    @Nullable Throughput throughput,
    List<PortErrors> newErrors,
    List<String> caveats,
    @Nullable String failure) {
  /**
   * Payload over the time from the start of each transfer to its acknowledgement.
   *
   * @param megabytesPerSecond in millions of bytes
   * @param modelled whether the time comes from the twin's link model, and not from a clock
   */
  public record Throughput(double megabytesPerSecond, boolean modelled) {}

  public LinkTestReport {
    path = List.copyOf(path);
    newErrors = List.copyOf(newErrors);
    caveats = List.copyOf(caveats);
  }
}
