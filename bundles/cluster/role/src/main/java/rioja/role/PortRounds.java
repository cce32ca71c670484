package rioja.role;

/** Decides when the board's own port is checked. Times are awake times. */
final class PortRounds {
  /** The interval while the peer's doorbells prove that the link works. */
  private static final long QUIET_MILLIS = 2000;

  private final Timing timing;
  private final OwnPort port;
  private long checkedAt = AwakeClock.LONG_AGO;
  private long glancedAt = AwakeClock.LONG_AGO;
  private long answeredAt;
  private long unblockedAt;

  PortRounds(Timing timing, OwnPort port) {
    this.timing = timing;
    this.port = port;
  }

  void hurry() {
    checkedAt = AwakeClock.LONG_AGO;
  }

  /** Checks the port if it is time, and returns whether the switch answers again. */
  boolean run(Seat seat, boolean leading, boolean ringing, long now) {
    boolean regained = false;
    if (due(ringing, now)) {
      checkedAt = now;
      regained = port.check(seat, leading);
    }
    if (port.answering()) {
      answeredAt = now;
    }
    if (port.condition() != OwnPort.Condition.BLOCKED) {
      unblockedAt = now;
    }
    return regained;
  }

  long silentFor(long now) {
    return now - answeredAt;
  }

  /** When the link was last seen to do anything but block. */
  long blockedSince() {
    return unblockedAt;
  }

  private boolean due(boolean ringing, long now) {
    long age = now - checkedAt;
    if (!port.answering()) {
      return age >= timing.heartbeatMillis();
    }
    boolean settled = ringing && port.tag().isPresent();
    if (age >= Math.max(timing.timeoutMillis(), settled ? QUIET_MILLIS : 0)) {
      return true;
    }
    if (now - glancedAt < timing.heartbeatMillis()) {
      return false;
    }
    glancedAt = now;
    return !port.looksSound();
  }
}
