package rioja.role;

import java.util.Optional;
import rioja.fabric.Term;

/**
 * What a heartbeat says, on either bus.
 *
 * <p>As a doorbell, from the high bit down: format (2 bits), stance (2), reach (2), etcd (1), pause
 * (1) and the low 8 bits of the term.
 *
 * @param term the highest that the sender knows, which is its own if it is primary
 * @param pauseMillis for how long the sender may now fall silent
 */
public record Report(Stance stance, Term term, Fitness fitness, int pauseMillis) {
  private static final int DOORBELL_FORMAT = 0b10;
  private static final int STORE = 1 << 9;
  private static final int PAUSE = 1 << 8;

  public Report {
    if (pauseMillis < 0 || pauseMillis > Timing.LONGEST_PAUSE_MILLIS) {
      throw new IllegalArgumentException("a pause of " + pauseMillis + " ms is out of bounds");
    }
  }

  /** Reads a doorbell. Of the terms that end in its bits, it means the nearest to a known one. */
  @SuppressWarnings("EnumOrdinal")
  static Optional<Report> fromDoorbell(int payload, Term known) {
    int reach = payload >>> 10 & 0x3;
    if (payload >>> 14 != DOORBELL_FORMAT || reach >= Fitness.Reach.values().length) {
      return Optional.empty();
    }
    long nearest = known.number() + (byte) (payload - known.number());
    return Optional.of(
        new Report(
            Stance.values()[payload >>> 12 & 0x3],
            new Term(nearest < 0 ? payload & 0xFF : nearest),
            new Fitness(Fitness.Reach.values()[reach], (payload & STORE) != 0),
            (payload & PAUSE) != 0 ? Timing.USUAL_PAUSE_MILLIS : 0));
  }

  @SuppressWarnings("EnumOrdinal")
  int toDoorbell() {
    return DOORBELL_FORMAT << 14
        | stance.ordinal() << 12
        | fitness.reach().ordinal() << 10
        | (fitness.store() ? STORE : 0)
        | (pauseMillis > 0 ? PAUSE : 0)
        | (int) (term.number() & 0xFF);
  }

  boolean leads() {
    return stance == Stance.PRIMARY;
  }
}
