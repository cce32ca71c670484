package rioja.http.documents;

import org.jspecify.annotations.Nullable;
import rioja.coordination.lock.Hold;

/**
 * How a claim stands when a poll ends.
 *
 * @param hold null while it waits
 */
public record ClaimAnswer(State state, @Nullable Hold hold) {
  public static final ClaimAnswer WAITING = new ClaimAnswer(State.WAITING, null);

  /** Whether the lock was granted. */
  public enum State {
    WAITING,
    HELD
  }

  public static ClaimAnswer held(Hold hold) {
    return new ClaimAnswer(State.HELD, hold);
  }
}
