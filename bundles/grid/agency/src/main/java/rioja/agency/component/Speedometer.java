package rioja.agency.component;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Measures a core's speed, by processor time so that other processes do not disturb it. */
final class Speedometer {
  private static final int ROUNDS = 2_000_000;
  private static final int TRIES = 12;

  private Speedometer() {}

  /** In millions of rounds a second: the best of several tries, since the first run uncompiled. */
  static double measure() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    long state = 1;
    for (int attempt = 0; attempt < TRIES && state != 0; attempt++) {
      long began = threads.getCurrentThreadCpuTime();
      state = shuffle(state);
      least = Math.min(least, Math.max(1, threads.getCurrentThreadCpuTime() - began));
    }
    return ROUNDS * 1000.0 / least;
  }

  private static long shuffle(long seed) {
    long state = seed;
    for (int round = 0; round < ROUNDS; round++) {
      state ^= state << 13;
      state ^= state >>> 7;
      state ^= state << 17;
    }
    return state;
  }
}
