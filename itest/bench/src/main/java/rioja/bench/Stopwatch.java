package rioja.bench;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import rioja.lab.Lab;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;

/** Times a manager's work by its effect on the twin. A reading is never too early. */
final class Stopwatch {
  private static final Duration POLL = Duration.ofMillis(4);
  private static final double NANOS_PER_MILLI = 1e6;

  private final Lab lab;
  private final long routeChanges;
  private final long startNanos;

  /** Starts now. */
  Stopwatch(Lab lab) {
    this.lab = lab;
    routeChanges = lab.stats().routeChanges();
    startNanos = System.nanoTime();
  }

  /**
   * Waits until routes have been written and this many endpoints all reach each other. A dump holds
   * up the twin, so none is asked for until the writes of routes have begun and paused.
   */
  double millisUntilJoined(int endpoints) {
    long earlier;
    long latest = routeChanges;
    do {
      pause();
      earlier = latest;
      latest = lab.stats().routeChanges();
    } while (latest == routeChanges || latest != earlier);
    String judged = "";
    while (true) {
      String dump = lab.dump();
      long seenNanos = System.nanoTime();
      if (!dump.equals(judged) && Traffic.joins(endpoints, dump)) {
        return (seenNanos - startNanos) / NANOS_PER_MILLI;
      }
      judged = dump;
      pause();
    }
  }

  /** Lets time pass, where time is what is being tested. */
  static void rest(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
      if (Thread.currentThread().isInterrupted()) {
        throw new LabException("the benchmark was interrupted");
      }
    }
  }

  private void pause() {
    if (System.nanoTime() - startNanos > Patience.LIMIT.toNanos()) {
      throw new LabException(
          "the endpoints did not all reach each other within " + Patience.LIMIT.toSeconds() + " s");
    }
    rest(POLL);
  }
}
