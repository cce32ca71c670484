package rioja.fabric;

import java.util.List;

/**
 * The width and rate of a link.
 *
 * @param gbaud the rate of one lane, one of {@link #RATES}
 */
public record LinkMode(int lanes, double gbaud) {
  /** The widths that RapidIO defines. */
  public static final List<Integer> WIDTHS = List.of(1, 2, 4, 8, 16);

  /** The lane rates that RapidIO defines, in the order of their register codes from 1. */
  public static final List<Double> RATES =
      List.of(1.25, 2.5, 3.125, 5.0, 6.25, 10.3125, 12.5, 25.78125);

  /** Whether this link is narrower or slower than {@code expected}. */
  public boolean fallsShortOf(LinkMode expected) {
    return lanes < expected.lanes || gbaud < expected.gbaud;
  }

  @Override
  public String toString() {
    return lanes + "x " + String.valueOf(gbaud).replaceFirst("\\.0$", "") + " Gbaud";
  }
}
