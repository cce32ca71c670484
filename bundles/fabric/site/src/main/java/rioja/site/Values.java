package rioja.site;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.site.Draft.IdRange;

/** The spelling of numbers, ranges, labels, truth values and link modes. */
final class Values {
  static final int LONGEST_LABEL = 200;

  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");
  private static final Pattern HEX = Pattern.compile("0[xX]([0-9a-fA-F]+)");
  private static final Pattern DECIMAL = Pattern.compile("[0-9]+");
  private static final Pattern LOOKS_OCTAL = Pattern.compile("0+([1-9][0-9]{1,9})");
  private static final Pattern MODE =
      Pattern.compile("(?i)([0-9]{1,2})x\\h*([0-9]+(?:\\.[0-9]+)?)(?:\\h*Gbaud)?");

  private Values() {}

  static int number(Node node, String what, int least, int most) {
    return (int) number(node.line(), node.text(), what, least, most);
  }

  private static long number(int line, String text, String what, long least, long most) {
    Matcher hex = HEX.matcher(text);
    Matcher octal = LOOKS_OCTAL.matcher(text);
    if (octal.matches()) {
      throw new Flaw(
          line,
          "%s is ambiguous, as some tools read a leading 0 as octal; write %s, or hex with 0x",
          Words.quote(text),
          octal.group(1));
    }
    if (!hex.matches() && !DECIMAL.matcher(text).matches()) {
      throw new Flaw(
          line, "%s must be a number such as 16 or 0x10, not %s", what, Words.quote(text));
    }
    BigInteger value = hex.matches() ? new BigInteger(hex.group(1), 16) : new BigInteger(text);
    if (value.bitLength() > Integer.SIZE || value.longValue() < least || value.longValue() > most) {
      String bounds =
          hex.matches() ? "0x%02X and 0x%02X".formatted(least, most) : least + " and " + most;
      throw new Flaw(line, "%s must lie between %s, not %s", what, bounds, Words.quote(text));
    }
    return value.longValue();
  }

  /** One number, or {@code first..last} with both ends included. */
  static IdRange range(Node node, String what, int most) {
    String[] ends = node.text().split(" ?\\.\\. ?", 2);
    if (ends.length == 1 && ends[0].indexOf('-') > 0) {
      throw new Flaw(node.line(), "write a range as first..last, not %s", Words.quote(ends[0]));
    }
    int first = (int) number(node.line(), ends[0], what, 0, most);
    int last = (int) number(node.line(), ends[ends.length - 1], what, 0, most);
    if (last < first) {
      throw new Flaw(node.line(), "the range %s runs backwards", Words.quote(node.text()));
    }
    return new IdRange(node.line(), first, last);
  }

  static Identity identity(Node node) {
    return new Identity((int) number(node.line(), node.text(), "an identity", 0, 0xFFFF_FFFFL));
  }

  /** Labels end up in tables and on terminals, so each is one short line. */
  static String label(Node node) {
    String text = node.text().strip();
    if (text.codePointCount(0, text.length()) > LONGEST_LABEL) {
      throw new Flaw(
          node.line(), "a label is longer than the limit of %d characters", LONGEST_LABEL);
    }
    if (UNPRINTABLE.matcher(text).find()) {
      throw node.unexpected("a label of one line, with no control characters");
    }
    return text;
  }

  static boolean truth(Node node) {
    return switch (node.text().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw node.unexpected("true or false");
    };
  }

  /** A width and rate, or null for {@code any}. */
  static @Nullable LinkMode mode(Node node) {
    if (node.text().equalsIgnoreCase("any")) {
      return null;
    }
    Matcher parts = MODE.matcher(node.text());
    if (!parts.matches()) {
      throw node.unexpected("a width and rate such as '4x 5 Gbaud', or 'any'");
    }
    LinkMode mode =
        new LinkMode(Integer.parseInt(parts.group(1)), Double.parseDouble(parts.group(2)));
    if (!LinkMode.WIDTHS.contains(mode.lanes())) {
      throw node.unexpected("a width from " + LinkMode.WIDTHS);
    }
    if (!LinkMode.RATES.contains(mode.gbaud())) {
      throw node.unexpected("a rate in Gbaud from " + LinkMode.RATES);
    }
    return mode;
  }
}
