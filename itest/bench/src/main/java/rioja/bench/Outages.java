package rioja.bench;

import java.time.Duration;
import java.util.function.Supplier;
import rioja.lab.host.Patience;
import rioja.platform.RefusedException;

/** Gets a client past the faults of a soak. */
final class Outages {
  private static final Duration PAUSE = Duration.ofMillis(500);

  private Outages() {}

  /** Whether a fault explains a refusal. A change that was so refused may have been made. */
  static boolean explain(RefusedException refusal) {
    return refusal.reason() == RefusedException.Reason.UNAVAILABLE
        || refusal.reason() == RefusedException.Reason.NOT_PRIMARY;
  }

  /** Repeats a harmless request until it is answered, or for longer than any fault lasts. */
  static <T> T outlast(Supplier<T> request) {
    long deadline = System.nanoTime() + Patience.LIMIT.toNanos();
    while (true) {
      try {
        return request.get();
      } catch (RefusedException e) {
        if (!explain(e) || System.nanoTime() - deadline > 0) {
          throw e;
        }
        Stopwatch.rest(PAUSE);
      }
    }
  }
}
