package rioja.networks.plan;

import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Finds the widest paths by asking again and again for a little more than the last could carry. */
public final class Headroom {
  private static final int MOST_STEPS = 16;

  private Headroom() {}

  /**
   * Gives paths that carry the wanted bandwidth, or else the widest, or nothing if there are none.
   *
   * @param attempt seeks paths for so many bits a second
   * @param ceiling the most that some paths carry
   */
  public static <T> Optional<T> climb(
      long wanted, LongFunction<Optional<T>> attempt, ToLongFunction<T> ceiling) {
    Optional<T> best = attempt.apply(wanted).or(() -> attempt.apply(0));
    for (int step = 0;
        step < MOST_STEPS && best.isPresent() && ceiling.applyAsLong(best.get()) < wanted;
        step++) {
      // Halving the gap gets there in few steps when many links differ a little.
      long had = ceiling.applyAsLong(best.get());
      Optional<T> wider =
          attempt.apply(had + (wanted - had + 1) / 2).or(() -> attempt.apply(had + 1));
      if (wider.isEmpty()) {
        break;
      }
      best = wider;
    }
    return best;
  }
}
