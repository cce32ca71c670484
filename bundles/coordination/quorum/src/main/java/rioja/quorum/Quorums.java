package rioja.quorum;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Finds the base of cyclic quorums. The same request always gives the same base. */
public final class Quorums {
  public static final int MOST_MEMBERS = 100_000;

  /** A few seconds' work. An attempt costs one of these for each member of the base. */
  private static final long USUAL_STEPS = 500_000_000;

  /** A base, and the attempts that a search made for it: none for {@link Algorithm#BEST}. */
  public record Found(Cover cover, long attempts) {}

  private Quorums() {}

  /** With a limit that ends a search after some seconds, whatever {@code n} is. */
  public static Found find(int n, Algorithm algorithm) {
    return find(n, algorithm, USUAL_STEPS / Cover.leastSize(inRange(n)));
  }

  public static Found find(int n, Algorithm algorithm, long mostAttempts) {
    inRange(n);
    if (mostAttempts < 1) {
      throw new RefusedException(
          Reason.BAD_INPUT, "the limit must be at least 1 attempt, not " + mostAttempts);
    }
    return algorithm == Algorithm.BEST
        ? new Found(best(n), 0)
        : new Backtracking(n, algorithm, mostAttempts).run();
  }

  private static Cover best(int n) {
    return Singer.cover(n).or(() -> CoverTable.cover(n)).orElseGet(() -> constructed(n));
  }

  /** The smallest base that needs no search. */
  static Cover constructed(int n) {
    return Stream.of(Singer.cover(n), Optional.of(Wichmann.cover(n)), SingerProduct.cover(n))
        .flatMap(Optional::stream)
        .min(Comparator.comparingInt(Cover::size))
        .orElseThrow();
  }

  private static int inRange(int n) {
    if (n < 1 || n > MOST_MEMBERS) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "the number of members must be from 1 to %d, not %d".formatted(MOST_MEMBERS, n));
    }
    return n;
  }
}
