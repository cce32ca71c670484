package rioja.cluster.upgrade;

import org.osgi.annotation.versioning.ConsumerType;

/** Work on this board that should move elsewhere before an upgrade changes the board. */
@ConsumerType
public interface Drainable {
  /**
   * Takes no more work, even after a restart, and says whether all of it has left. It is asked
   * again until it has, or the upgrade loses patience.
   */
  boolean drain();

  /**
   * Undoes {@link #drain}, but not an operator's. It is called often, and cheap with nothing to
   * undo.
   */
  void resume();
}
