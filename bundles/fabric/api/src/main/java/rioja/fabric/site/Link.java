package rioja.fabric.site;

import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;

/**
 * A link between two ports.
 *
 * @param mode the width and rate at which it should train, if the template says
 */
public record Link(PortRef a, PortRef b, @Nullable LinkMode mode) {
  /** The end that is not {@code near}. */
  public PortRef opposite(PortRef near) {
    return near.equals(a) ? b : a;
  }
}
