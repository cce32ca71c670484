package rioja.site;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Puts the user's words into messages, and finds the word that was probably meant. */
final class Words {
  private static final int LONGEST_QUOTE = 60;
  private static final int LONGEST_MESSAGE = 300;
  private static final int MOST_LISTED = 12;
  private static final int MOST_COMPARED = 500;
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

  private Words() {}

  static String quote(String text) {
    return "'" + printable(text, LONGEST_QUOTE) + "'";
  }

  static String oneLine(String message) {
    return printable(message, LONGEST_MESSAGE);
  }

  /** Says that {@code word} is no known {@code kind}, and offers the near one or a short list. */
  static String unknown(String kind, String word, Collection<String> known) {
    String list =
        known.isEmpty() || known.size() > MOST_LISTED
            ? ""
            : "; choose from " + String.join(", ", known);
    String hint = nearest(word, known).map(near -> "; did you mean '" + near + "'?").orElse(list);
    return "unknown " + kind + " " + quote(word) + hint;
  }

  private static String printable(String text, int longest) {
    String start = text.length() > longest ? text.substring(0, longest) + "..." : text;
    return INVISIBLE.matcher(start).replaceAll(c -> "<U+%04X>".formatted(c.group().codePointAt(0)));
  }

  private static Optional<String> nearest(String word, Collection<String> known) {
    int tolerance = Math.min(3, 1 + word.length() / 4);
    return known.stream()
        .limit(MOST_COMPARED)
        .filter(each -> Math.abs(each.length() - word.length()) <= tolerance)
        .filter(each -> distance(word, each) <= tolerance)
        .min(Comparator.comparingInt(each -> distance(word, each)));
  }

  /** Levenshtein's distance, blind to letter case. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int[] next = new int[row.length];
      next[0] = i + 1;
      for (int j = 0; j < b.length(); j++) {
        int replace = row[j] + (a.regionMatches(true, i, b, j, 1) ? 0 : 1);
        next[j + 1] = Math.min(replace, Math.min(row[j + 1], next[j]) + 1);
      }
      row = next;
    }
    return row[b.length()];
  }
}
