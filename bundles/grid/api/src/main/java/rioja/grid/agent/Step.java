package rioja.grid.agent;

/** What came of one {@link Worker#advance}. */
public sealed interface Step {
  /** Every unit before this one is done. */
  record Reached(long position) implements Step {}

  /** Nothing was done, since the next unit's data lies on that board. The part goes on there. */
  record MoveTo(String board) implements Step {}
}
