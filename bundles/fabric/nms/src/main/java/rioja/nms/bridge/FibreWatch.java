package rioja.nms.bridge;

import java.util.List;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;

/**
 * Says when to ask again at the fibres whose far end is not identified. No event tells that the far
 * chassis has been given its tags, or has mended its half of the link.
 */
public final class FibreWatch {
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private List<PortRef> unidentified = List.of();
  private long pauseMillis = FIRST_PAUSE_MILLIS;
  private long dueAtMillis = Long.MAX_VALUE;

  /** Notes how a round left the fibres. */
  public void saw(Fabric fabric, Template template, long nowMillis) {
    List<PortRef> now =
        template.abroad().fibrePorts().stream()
            .filter(
                port ->
                    fabric
                        .port(port)
                        .filter(seen -> seen.finding().is(PortView.State.UNRESPONSIVE))
                        .isPresent())
            .toList();
    if (!unidentified.containsAll(now)) {
      pauseMillis = FIRST_PAUSE_MILLIS;
    }
    unidentified = now;
    dueAtMillis = now.isEmpty() ? Long.MAX_VALUE : Math.min(dueAtMillis, nowMillis + pauseMillis);
  }

  public long dueAtMillis() {
    return dueAtMillis;
  }

  /** The ports to look at now. The pause doubles each time, since a far chassis may stay dead. */
  public List<PortRef> takeDue(long nowMillis) {
    if (nowMillis < dueAtMillis) {
      return List.of();
    }
    dueAtMillis = Long.MAX_VALUE;
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    return unidentified;
  }
}
