package rioja.lab.host;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what another process will do. */
public final class Patience {
  /** Far more than any start or stop needs, even on a loaded machine. */
  public static final Duration LIMIT = Duration.ofMinutes(2);

  private static final long POLL_MILLIS = 25;

  private Patience() {}

  /** Returns once {@code condition} holds, and fails if it has not within {@link #LIMIT}. */
  public static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new LabException("gave up after " + LIMIT.toSeconds() + " s waiting for " + what);
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new LabException("interrupted while waiting for " + what, e);
      }
    }
  }
}
