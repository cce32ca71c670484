package rioja.epoch;

/** The times that all regions must agree on, in milliseconds. */
public final class Timing {
  /** The longest pause between two steps of a {@link Coordinator}. */
  public static final long STEP = 100;

  static final long PULSE = 500;

  /** A region that was silent for so long is left out of the next epoch. */
  static final long SILENCE = 3000;

  /**
   * A pulse that a majority has echoed lets its sender grant locks for so long after it was sent.
   */
  public static final long LEASE = 5000;

  /** Outlasts every lease, even if two clocks differ in speed by 5%. */
  static final long QUARANTINE = LEASE + LEASE / 20;

  /** How long a ballot waits for promises, and again for acceptances. */
  static final long BALLOT = 1500;

  private Timing() {}
}
