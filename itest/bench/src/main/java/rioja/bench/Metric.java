package rioja.bench;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * One figure, and perhaps a target that bounds it from above or from below.
 *
 * @param peer the same figure for another manager, if there is one
 * @param met null where there is no target
 */
record Metric(
    String name,
    BigDecimal value,
    String unit,
    @Nullable BigDecimal peer,
    @Nullable BigDecimal target,
    @Nullable Boolean met) {

  static Metric of(String name, Number value, String unit) {
    return new Metric(name, rounded(value.doubleValue()), unit, null, null, null);
  }

  /** With two decimals, for a small figure that one decimal could round into its target. */
  static Metric fine(String name, double value, String unit) {
    return new Metric(
        name, BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_UP), unit, null, null, null);
  }

  Metric atMost(double limit) {
    BigDecimal bound = rounded(limit);
    return new Metric(name, value, unit, peer, bound, value.compareTo(bound) <= 0);
  }

  Metric atLeast(double limit) {
    BigDecimal bound = rounded(limit);
    return new Metric(name, value, unit, peer, bound, value.compareTo(bound) >= 0);
  }

  Metric atLeastIf(boolean required, double limit) {
    return required ? atLeast(limit) : this;
  }

  /** The same figure under a longer name, such as {@code small.chassis}. */
  Metric within(String group) {
    return new Metric(group + "." + name, value, unit, peer, target, met);
  }

  Metric beside(@Nullable Number other) {
    return other == null
        ? this
        : new Metric(name, value, unit, rounded(other.doubleValue()), target, met);
  }

  /** A count stays whole, and anything else keeps one decimal. */
  private static BigDecimal rounded(double number) {
    return BigDecimal.valueOf(number)
        .setScale(number == Math.rint(number) ? 0 : 1, RoundingMode.HALF_UP);
  }
}
