package rioja.site;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import rioja.fabric.Names;
import rioja.site.Draft.End;

/** Spells out runs: {@code s0..2/a} stands for {@code s0/a}, {@code s1/a} and {@code s2/a}. */
final class Runs {
  static final int LONGEST = 256;

  private static final Pattern RUN =
      Pattern.compile("(?<![0-9])([0-9]{1,4})\\.\\.([0-9]{1,4})(?![0-9])");
  private static final Pattern END = Pattern.compile("(?:([^/:]+)/)?([^/:]+)(?::([0-9]{1,3}))?");

  private final Budget budget;

  Runs(Budget budget) {
    this.budget = budget;
  }

  List<String> words(int line, String text) {
    List<String> words = spell(line, text);
    if (words.get(0).contains("..")) {
      throw new Flaw(
          line, "%s may hold one run, written like s0..11 or sw0:0..3", Words.quote(text));
    }
    budget.spend(line, words.size());
    return words;
  }

  /** The words of a text that has been read before. */
  static List<String> spell(String text) {
    return spell(Draft.NO_LINE, text);
  }

  /** The run, or the one word, that stands for those from one place in a run to another. */
  static String part(String text, int first, int last) {
    List<String> words = spell(text);
    Matcher run = RUN.matcher(text);
    if (first == last || !run.find()) {
      return words.get(first);
    }
    String from = words.get(first);
    int tail = text.length() - run.end();
    return from.substring(0, from.length() - tail) + ".." + words.get(last).substring(run.start());
  }

  private static List<String> spell(int line, String text) {
    Matcher run = RUN.matcher(text);
    if (!run.find()) {
      return List.of(text);
    }
    int first = Integer.parseInt(run.group(1));
    int last = Integer.parseInt(run.group(2));
    if (Math.abs(last - first) >= LONGEST) {
      throw new Flaw(line, "the run %s is longer than the limit of %d", Words.quote(text), LONGEST);
    }
    int width = Math.min(run.group(1).length(), run.group(2).length());
    boolean padded = run.group(1).startsWith("0") || run.group(2).startsWith("0");
    String digits = padded ? "%0" + width + "d" : "%d";
    return IntStream.rangeClosed(0, Math.abs(last - first))
        .mapToObj(i -> String.format(Locale.ROOT, digits, first + i * Integer.signum(last - first)))
        .map(number -> text.substring(0, run.start()) + number + text.substring(run.end()))
        .toList();
  }

  /** The names that a key declares. */
  List<String> names(Node.Entry entry) {
    return words(entry.line(), entry.key()).stream().map(w -> name(entry.line(), w)).toList();
  }

  List<End> ends(Node node) {
    return words(node.line(), node.text()).stream().map(word -> end(node.line(), word)).toList();
  }

  static End end(int line, String word) {
    Matcher parts = END.matcher(word);
    if (!parts.matches()) {
      throw new Flaw(
          line,
          "%s is not a port (sw0:3), an endpoint (ep0) or a slot's connector (s0/a)",
          Words.quote(word));
    }
    return new End(
        parts.group(1) == null ? End.NO_SLOT : name(line, parts.group(1)),
        name(line, parts.group(2)),
        parts.group(3) == null ? End.NO_PORT : Integer.parseInt(parts.group(3)));
  }

  static String name(int line, String word) {
    if (!Names.isPart(word)) {
      throw new Flaw(
          line,
          "%s is not a name: use 1 to 32 ASCII letters, digits, '-' or '_', starting with a letter"
              + " or digit",
          Words.quote(word));
    }
    return word;
  }
}
