package rioja.simulation;

import java.util.Optional;
import rioja.fabric.network.Overlay;

/** What runs in a controller's process beside the election and the manager. */
public interface Tenant {
  /** A board that knows of no networks. */
  Tenant NONE = () -> Optional.of(Overlay.NONE);

  /** The manager waits until there is one. */
  Optional<Overlay> overlay();

  /** The process has ended. */
  default void die() {}
}
