package rioja.fabric.network;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.fabric.LinkMode;

/** A rate of data. JSON has it as a number of bits a second. */
public record Bandwidth(@JsonValue long bitsPerSecond) implements Comparable<Bandwidth> {
  public static final Bandwidth NONE = new Bandwidth(0);

  /** Far above any link. */
  public static final Bandwidth MOST = new Bandwidth(1_000_000_000_000L);

  private static final String PREFIXES = "kMGT";
  private static final Pattern SPELLING =
      Pattern.compile("\\h*([0-9]{1,15}(?:\\.[0-9]{1,12})?)\\h*([^0-9.,\\h]{0,12})\\h*");
  private static final Pattern BITS =
      Pattern.compile("((?i:[kmgt]?))(?:bps|b/s|(?i:bits?/s(?:ec)?|bitps))");
  private static final double FASTEST_8B10B_GBAUD = 6.25;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Bandwidth {
    if (bitsPerSecond < 0) {
      throw new IllegalArgumentException("a bandwidth cannot be negative");
    }
  }

  /**
   * Reads a number and a unit of bits a second, such as {@code 2Gbps} or {@code 2 Gbit/s}.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static Bandwidth parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw misspelt(
          text,
          text.contains(",")
              ? "has a comma, which could mark decimals or thousands"
              : "is not a number and a unit");
    }
    Matcher unit = BITS.matcher(parts.group(2));
    if (!unit.matches()) {
      throw misspelt(text, flawOfUnit(parts.group(2)));
    }
    String prefix = unit.group(1).toLowerCase(Locale.ROOT);
    int thousands = prefix.isEmpty() ? 0 : 1 + PREFIXES.toLowerCase(Locale.ROOT).indexOf(prefix);
    BigDecimal bits = new BigDecimal(parts.group(1)).movePointRight(3 * thousands);
    if (bits.compareTo(BigDecimal.ONE) < 0
        || bits.compareTo(BigDecimal.valueOf(MOST.bitsPerSecond)) > 0) {
      throw misspelt(text, "is not between 1bps and " + MOST);
    }
    if (bits.stripTrailingZeros().scale() > 0) {
      throw misspelt(text, "is not a whole number of bits a second");
    }
    return new Bandwidth(bits.longValue());
  }

  /** What a link carries in one direction, once its line code is taken off. */
  public static Bandwidth of(LinkMode mode) {
    double payload = mode.gbaud() <= FASTEST_8B10B_GBAUD ? 8.0 / 10 : 64.0 / 67;
    return new Bandwidth(Math.round(mode.lanes() * mode.gbaud() * payload * 1000) * 1_000_000);
  }

  @Override
  public int compareTo(Bandwidth other) {
    return Long.compare(bitsPerSecond, other.bitsPerSecond);
  }

  /** Exact, and in a form that {@link #parse} reads. */
  @Override
  public String toString() {
    int thousands = Math.min(PREFIXES.length(), (Long.toString(bitsPerSecond).length() - 1) / 3);
    return BigDecimal.valueOf(bitsPerSecond, 3 * thousands).stripTrailingZeros().toPlainString()
        + (thousands == 0 ? "" : PREFIXES.charAt(thousands - 1))
        + "bps";
  }

  private static String flawOfUnit(String unit) {
    if (unit.isEmpty()) {
      return "has no unit";
    }
    if (unit.toLowerCase(Locale.ROOT).matches(".?(baud|bd)")) {
      return "counts symbols, not bits of data";
    }
    return unit.matches("(?i)[kmgt]i?|[kmgt]?i?(b|bit|byte)s?(ps|/s)?")
        ? "is ambiguous: it does not clearly say bits a second"
        : "has an unknown unit";
  }

  private static IllegalArgumentException misspelt(String text, String flaw) {
    return new IllegalArgumentException(
        "the bandwidth '%s' %s; write it as 2Gbps, 2.5 Gbit/s or 500Mbps".formatted(text, flaw));
  }
}
