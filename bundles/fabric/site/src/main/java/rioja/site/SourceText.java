package rioja.site;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a file, before it is parsed. */
final class SourceText {
  private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*+\\{\\s*+\"");
  private static final Pattern TAB_INDENT = Pattern.compile("(?m)^ *+\\t[ \\t]*+[^#\\s]");

  /** An escaped backslash is matched too, so that its second half cannot begin an escape. */
  private static final Pattern ESCAPED_SLASH = Pattern.compile("(\\\\\\\\)|\\\\(/)");

  private SourceText() {}

  static boolean isJson(String text) {
    return JSON_START.matcher(text).lookingAt();
  }

  /** Respells what SnakeYAML refuses though it is right: tabs as spaces, and JSON's {@code \/}. */
  static String forParser(String text) {
    if (isJson(text)) {
      return ESCAPED_SLASH.matcher(text.replace('\t', ' ')).replaceAll("$1$2");
    }
    Matcher indent = TAB_INDENT.matcher(text);
    if (indent.find()) {
      throw new Flaw(lineAt(text, indent.start()), "indent with spaces, not tabs");
    }
    return text.replace('\t', ' ');
  }

  /** Points at what pasted text often hides and may explain bad syntax at a line, if anything. */
  static String hint(String text, int line) {
    int index = text.indexOf('\u00A0');
    return index < 0 || lineAt(text, index) > line
        ? ""
        : "; line " + lineAt(text, index) + " has a no-break space, which YAML takes for a letter";
  }

  static int lineAt(String text, int index) {
    return (int) text.substring(0, index + 1).lines().count();
  }
}
