package rioja.role;

/**
 * Counts only the time for which this process ran, so that its own pause never looks like the
 * peer's silence. It relies on being read at least once a heartbeat.
 */
final class AwakeClock {
  /** Earlier than any reading, by more than any interval. */
  static final long LONG_AGO = Long.MIN_VALUE / 2;

  private final Timing timing;
  private boolean started;
  private long lastMillis;
  private long awakeMillis;
  private boolean overslept;

  AwakeClock(Timing timing) {
    this.timing = timing;
  }

  /** The awake time at a reading of a monotonic clock. It starts at 0. */
  long at(long nowMillis) {
    long elapsed = started ? Math.max(0, nowMillis - lastMillis) : 0;
    started = true;
    lastMillis = nowMillis;
    overslept |= elapsed > timing.timeoutMillis();
    awakeMillis += Math.min(elapsed, timing.heartbeatMillis() * 3L / 2);
    return awakeMillis;
  }

  /** Whether the process stood still for so long that the peer may have acted on it. */
  boolean overslept() {
    return overslept;
  }

  void caughtUp() {
    overslept = false;
  }
}
