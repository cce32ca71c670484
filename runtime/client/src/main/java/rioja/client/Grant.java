package rioja.client;

import java.time.Duration;
import rioja.coordination.lock.Hold;

/**
 * A hold on this machine's clock.
 *
 * @param asked when the request left. The board made its answer later, so counting from here errs
 *     on the safe side
 */
record Grant(Hold hold, Deadline asked) {
  Duration validity() {
    return Duration.ofMillis(hold.validMillis());
  }

  Deadline end() {
    return asked.plus(validity());
  }
}
