package rioja.launcher.api;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A service by which a management loop shows that it still turns. The watchdog heeds them all. */
@FunctionalInterface
public interface Pulse {
  /** By how much the loop is late for its next turn; zero if it is not. This never waits. */
  Duration overdue();

  /** A loop's promise of its next turn, which any thread may hold it to. */
  final class Promise implements Pulse {
    private volatile long dueNanos = System.nanoTime();

    /** Called by the loop after each turn, with the time for which it may now rest. */
    public void nextWithin(long millis) {
      dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Math.max(0, millis));
    }

    @Override
    public Duration overdue() {
      return Duration.ofNanos(Math.max(0, System.nanoTime() - dueNanos));
    }
  }
}
