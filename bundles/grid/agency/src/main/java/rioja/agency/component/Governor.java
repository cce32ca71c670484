package rioja.agency.component;

import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;

/** Holds one thread to its share of a core, and notices when it gets much less. */
final class Governor {
  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final double STARVED_BELOW = 0.3;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final double share;
  private final Runnable onStarved;
  private long beganNanos = System.nanoTime();
  private long beganCpuNanos = threads.getCurrentThreadCpuTime();

  /** Only the thread that makes it may use it. */
  Governor(double share, Runnable onStarved) {
    this.share = share;
    this.onStarved = onStarved;
  }

  void pace() throws InterruptedException {
    long used = threads.getCurrentThreadCpuTime() - beganCpuNanos;
    TimeUnit.NANOSECONDS.sleep((long) (used / share) - (System.nanoTime() - beganNanos));
    long passed = System.nanoTime() - beganNanos;
    if (passed >= WINDOW_NANOS) {
      if (used < STARVED_BELOW * share * passed && isBusy()) {
        onStarved.run();
      }
      beganNanos += passed;
      beganCpuNanos += used;
    }
  }

  /** An agent that waits for its disk gets little time too, but would gain nothing elsewhere. */
  private static boolean isBusy() {
    OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
    return system.getSystemLoadAverage() > system.getAvailableProcessors();
  }
}
