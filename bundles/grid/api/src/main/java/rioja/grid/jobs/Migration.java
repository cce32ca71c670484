package rioja.grid.jobs;

/**
 * A move of a part. Each end is a board's or a region's name.
 *
 * @param position the unit at which it went on
 */
public record Migration(String from, String to, Reason reason, long position) {
  /** Why a part left. */
  public enum Reason {
    OVERLOADED,
    /** The agency or region fell silent. */
    FAILED,
    DRAINED,
    /** The agent asked to go to its data. */
    ASKED,
    /** It is the rest of a slower part. */
    STRAGGLER,
    /** The agent threw or hung. */
    RETRIED
  }
}
