package rioja.fabric;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The spelling that all names share, chosen to be safe in a URL, a key and a file name. */
public final class Names {
  private static final Pattern PART = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,31}");

  private Names() {}

  /** Whether {@code text} can stand between the slashes of a name. */
  public static boolean isPart(String text) {
    return PART.matcher(text).matches();
  }

  static void require(String text, int fewestParts, int mostParts, String what) {
    String[] parts = text.split("/", -1);
    if (parts.length < fewestParts
        || parts.length > mostParts
        || !Arrays.stream(parts).allMatch(Names::isPart)) {
      throw new IllegalArgumentException(
          "'%s' does not name %s; each part is 1 to 32 ASCII letters, digits, '-' or '_'"
              .formatted(text, what));
    }
  }
}
