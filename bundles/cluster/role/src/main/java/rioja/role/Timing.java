package rioja.role;

/**
 * How often a board beats, and how long a silence it bears.
 *
 * @param timeoutMillis the silence on both buses after which a standby takes over
 */
public record Timing(int heartbeatMillis, int timeoutMillis) {
  /** Holds on a loaded two-core machine. */
  public static final Timing DEFAULT = new Timing(100, 1500);

  /**
   * The pause around the replacement of a bundle, and the only one that a doorbell can announce.
   */
  static final int USUAL_PAUSE_MILLIS = 10_000;

  static final int LONGEST_PAUSE_MILLIS = 60_000;

  private static final int SHORTEST_SETTLING_MILLIS = 1000;

  public Timing {
    if (heartbeatMillis < 1 || timeoutMillis < 3L * heartbeatMillis) {
      throw new IllegalArgumentException(
          "heartbeatMillis (%d) must be at least 1, and timeoutMillis (%d) at least three times that"
              .formatted(heartbeatMillis, timeoutMillis));
    }
  }

  /** The wait where nobody is known to lead. A cold peer needs it however tight the timeout is. */
  long settlingMillis() {
    return Math.max(timeoutMillis, SHORTEST_SETTLING_MILLIS);
  }
}
