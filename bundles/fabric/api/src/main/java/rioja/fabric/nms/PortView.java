package rioja.fabric.nms;

import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;

/**
 * A port of a switch that was reached.
 *
 * @param peer where the template says that it leads
 * @param mode the width and rate at which it trained, while it has a link
 * @param expected the width and rate that the template asks for
 * @param detail a sentence on an unusual state, or an empty text
 */
public record PortView(
    PortRef port,
    @Nullable PortRef peer,
    State state,
    @Nullable LinkMode mode,
    @Nullable LinkMode expected,
    String detail) {
  /** How a port stands. */
  public enum State {
    UP,
    /** Up, but narrower or slower than the template expects. */
    DEGRADED,
    /** No link. */
    DOWN,
    /** Has a link, but nothing answers through it. */
    UNRESPONSIVE,
    /** Leads to a device, or has a cable, that the template does not expect. */
    UNEXPECTED,
    /** Leads to a switch for which no driver is installed. */
    NO_DRIVER,
    /** Shut by an operator, at this end or the other. */
    DISABLED,
    /** Shut for a while because it flapped. */
    QUARANTINED,
    /** Shut because it leads to a deposed controller. */
    FENCED,
    /** Has the expected fibre, which passes no data until a charter names it. It is then up. */
    BRIDGE
  }

  public boolean carriesData() {
    return state == State.UP || state == State.DEGRADED;
  }
}
