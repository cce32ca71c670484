package rioja.site;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of an RRMAP file, in which a line's end is a space like any other. */
final class RrmapWords {
  private static final Pattern WORD = Pattern.compile("[^\\s\\p{Z}\\uFEFF]+");
  private static final Pattern PLACEHOLDER = Pattern.compile("MEMSZ|[A-Z0-9]+_DID");
  private static final int MOST_WORDS = 200_000;

  record Word(int line, String text) {}

  private final Deque<Word> rest = new ArrayDeque<>();
  private final Faults faults;
  private int line = 1;

  RrmapWords(String text, Faults faults) {
    this.faults = faults;
    int number = 0;
    for (String each : (Iterable<String>) text.lines()::iterator) {
      number++;
      Matcher word = WORD.matcher(each);
      while (word.find() && !word.group().startsWith("//") && !word.group().startsWith("#")) {
        if (rest.size() == MOST_WORDS) {
          throw new Flaw(number, "the file has more than %,d words", MOST_WORDS);
        }
        rest.add(new Word(number, word.group()));
      }
    }
  }

  boolean ended() {
    return rest.isEmpty();
  }

  /** That of the word last taken. */
  int line() {
    return line;
  }

  String next(String what) {
    Word word = rest.poll();
    if (word == null) {
      throw new Flaw(line, "the file ends where %s should follow", what);
    }
    line = word.line();
    return word.text();
  }

  /** Takes the next word if it is this keyword. */
  boolean skip(String keyword) {
    boolean found = !ended() && rest.element().text().equalsIgnoreCase(keyword);
    if (found) {
      next(keyword);
    }
    return found;
  }

  /** One of some keywords, in any letter case. */
  String oneOf(String what, List<String> keywords) {
    String word = next(what);
    if (isPlaceholder(word, "one of " + String.join(", ", keywords))) {
      return keywords.get(0);
    }
    return keywords.stream()
        .filter(word::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> new Flaw(line, "%s", Words.unknown(what, word, keywords)));
  }

  /** IDs and tags are hexadecimal, with or without {@code 0x}. */
  long hex(String what, long most) {
    String word = next(what);
    if (isPlaceholder(word, what + " in hexadecimal")) {
      return 0;
    }
    String digits = word.toLowerCase(Locale.ROOT).replaceFirst("^0x", "");
    if (!digits.matches("[0-9a-f]{1,15}") || Long.parseLong(digits, 16) > most) {
      throw new Flaw(
          line, "expected %s, in hexadecimal up to %X, not %s", what, most, Words.quote(word));
    }
    return Long.parseLong(digits, 16);
  }

  int decimal(String what, int most) {
    return decimal(next(what), what, most);
  }

  int decimal(String word, String what, int most) {
    if (!word.matches("[0-9]{1,9}") || Integer.parseInt(word) > most) {
      throw new Flaw(line, "expected %s, from 0 to %d, not %s", what, most, Words.quote(word));
    }
    return Integer.parseInt(word);
  }

  /** Reading goes on past a placeholder, so that all of them are listed at once. */
  private boolean isPlaceholder(String word, String filling) {
    boolean found = PLACEHOLDER.matcher(word).matches();
    if (found) {
      faults.add(
          new Flaw(
              line,
              "'%s' is a placeholder that RRMAP's installer fills in; replace it with %s",
              word,
              filling));
    }
    return found;
  }
}
