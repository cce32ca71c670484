package rioja.site;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;
import rioja.site.Outline.Alias;
import rioja.site.Outline.Element;
import rioja.site.Outline.Group;
import rioja.site.Outline.Member;
import rioja.site.Outline.Word;

/**
 * A YAML text under edit. Each change copies the layout around it, and leaves every other character
 * alone. It outdates the elements that begin after it, so make several from the back, or look
 * again.
 */
final class YamlText {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\n|\r");
  private static final Pattern COMMA = Pattern.compile("(?:\\s|#.*+)*+(,)(?:\\h++(?!#))?");
  private static final Pattern REST_OF_LINE = Pattern.compile("(?m)\\h*+(,)?\\h*+(?:#.*+)?$");
  private static final Pattern DASH = Pattern.compile("\\h*+(-)\\s");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z][\\w./:-]*+");
  private static final Resolver TYPES = new Resolver();

  private final boolean json;
  private final String lineEnd;
  private String text;

  YamlText(String text) {
    this.text = text;
    this.json = SourceText.isJson(text);
    this.lineEnd =
        LINE_END.matcher(text).results().map(MatchResult::group).findFirst().orElse("\n");
  }

  Group root() {
    return Outline.of(text);
  }

  int lineOf(Element element) {
    return SourceText.lineAt(text, Math.min(element.start(), text.length() - 1));
  }

  @Override
  public String toString() {
    return text;
  }

  /** Spells text so that no YAML tool takes it for a number, a truth value or nothing. */
  String word(String value) {
    boolean plain =
        PLAIN.matcher(value).matches() && TYPES.resolve(NodeId.scalar, value, true).equals(Tag.STR);
    return plain && !json ? value : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Spells a range of numbers, or one in hex, which only JSON has to quote. */
  String figure(String value) {
    return json ? word(value) : value;
  }

  String entry(String key, String value) {
    return word(key) + ": " + value;
  }

  static String list(List<String> items) {
    return "[" + String.join(", ", items) + "]";
  }

  /**
   * Spells an entry that holds {@code entries}, in a line or below its key as {@code like} does.
   */
  String nested(String key, List<String> entries, Member like) {
    if (like.value() instanceof Group block && !block.flow()) {
      int depth = column(block.last().head().start()) - column(like.head().start());
      return word(key) + ":" + below(entries, depth);
    }
    return entry(key, "{" + String.join(", ", entries) + "}");
  }

  /** Spells an entry that holds a list, to stand in {@code parent} beside {@code like}. */
  String listed(String key, List<String> items, Group parent, Member like) {
    if (parent.flow()) {
      return entry(key, list(items));
    }
    int depth =
        like.value() instanceof Group block && !block.flow()
            ? column(startOf(block, block.last())) - column(like.head().start())
            : 2;
    return word(key) + ":" + below(items.stream().map(item -> "- " + item).toList(), depth);
  }

  private static String below(List<String> lines, int depth) {
    return lines.stream().map(line -> "\n" + " ".repeat(depth) + line).collect(joining());
  }

  /** Puts one line of text in the place of an element. */
  void replace(Element old, String replacement) {
    handOverAnchors(old.start(), old.end());
    splice(old.start(), old.end(), replacement);
  }

  /** Gives a list of items to an entry that has no value. */
  void fill(Group parent, Member blank, List<String> items, Member like) {
    int start = blank.head().start();
    String[] lines = listed(blank.name(), items, parent, like).split("\n", 2);
    if (lines.length > 1) {
      int end = lineEnd(blank.value().end());
      splice(end, end, indented(lines[1], column(start)));
    }
    splice(start, blank.value().end(), lines[0]);
  }

  void append(Group group, String member) {
    if (group.members().isEmpty()) {
      splice(group.end() - 1, group.end() - 1, member);
    } else {
      insertAfter(group, group.last(), member);
    }
  }

  /** Adds an entry or item. Its later lines, if any, are indented from its first. */
  void insertAfter(Group group, Member previous, String member) {
    int start = startOf(group, previous);
    int end = previous.value().end();
    if (!group.flow()) {
      int at = endOfBlock(start, end);
      splice(at, at, indented(group.keyed() ? member : "- " + member, column(start)));
    } else if (!standsAlone(start, end)) {
      splice(end, end, ", " + member);
    } else {
      boolean comma = commaAfter(end).filter(found -> found.start(1) < lineEnd(end)).isPresent();
      String indent = text.substring(lineStart(start), start);
      splice(lineEnd(end), lineEnd(end), lineEnd + indent + member + (comma ? "," : ""));
      splice(end, end, comma ? "" : ",");
    }
  }

  /** Takes out an entry or item, with the comments on its lines and indented below them. */
  void delete(Group group, Member member) {
    int start = startOf(group, member);
    int end = member.value().end();
    handOverAnchors(start, end);
    if (!group.flow()) {
      deleteLines(start, endOfBlock(start, end));
      return;
    }
    Optional<MatchResult> comma = commaAfter(end);
    int index = group.members().indexOf(member);
    Optional<MatchResult> commaBefore =
        comma.isPresent() || index == 0
            ? Optional.empty()
            : commaAfter(group.members().get(index - 1).value().end());
    boolean alone = standsAlone(start, end);
    comma.ifPresent(found -> splice(found.start(1), alone ? found.end(1) : found.end(), ""));
    if (alone) {
      deleteLines(start, lineEnd(end));
    } else {
      splice(start, end, "");
    }
    commaBefore.ifPresent(found -> splice(found.start(1), alone ? found.end(1) : found.end(), ""));
  }

  /** Moves each anchored value in a stretch that is about to go to the first alias beyond it. */
  private void handOverAnchors(int start, int end) {
    root()
        .all()
        .filter(each -> each instanceof Alias && each.start() >= end)
        .map(Alias.class::cast)
        .filter(alias -> start <= alias.target().start() && alias.target().end() <= end)
        .findFirst()
        .ifPresent(
            heir -> {
              splice(heir.start(), heir.end(), "&" + heir.anchor() + " " + inLine(heir.target()));
              handOverAnchors(start, end);
            });
  }

  /** Spells a member again in one line, to stand after it. */
  String copy(Member member) {
    String value =
        member.value() instanceof Alias alias ? "*" + alias.anchor() : inLine(member.value());
    return (member.key() == null ? "" : inLine(member.head()) + ": ") + value;
  }

  /** Spells a value again in one line, without its anchors. */
  private String inLine(Element element) {
    if (element.resolved() instanceof Group group) {
      String members = group.members().stream().map(this::copy).collect(joining(", "));
      return group.keyed() ? "{" + members + "}" : "[" + members + "]";
    }
    Word word = (Word) element.resolved();
    boolean asWritten = text.substring(word.start(), word.end()).endsWith(word.text());
    return asWritten ? word.text() : word(word.text());
  }

  /** Where a member begins, which for an item of an indented list is at its dash. */
  private int startOf(Group group, Member member) {
    int start = member.head().start();
    if (group.flow() || group.keyed()) {
      return start;
    }
    for (int line = lineStart(start); line > 0; line = lineStart(line - 1)) {
      Matcher dash = DASH.matcher(text).region(line, text.length());
      if (dash.lookingAt() && dash.start(1) < start) {
        return dash.start(1);
      }
    }
    return start;
  }

  /** The end of a member's last line, or of the comments indented below it. */
  private int endOfBlock(int start, int end) {
    String deeperComments = "(?:(?:%s)\\h{%d,}+#.*+)*+".formatted(LINE_END, column(start) + 1);
    Matcher comments =
        Pattern.compile(deeperComments).matcher(text).region(lineEnd(end), text.length());
    return comments.lookingAt() ? comments.end() : lineEnd(end);
  }

  private boolean standsAlone(int start, int end) {
    return text.substring(lineStart(start), start).isBlank()
        && REST_OF_LINE.matcher(text).region(end, text.length()).lookingAt();
  }

  private Optional<MatchResult> commaAfter(int index) {
    Matcher comma = COMMA.matcher(text).region(index, text.length());
    return comma.lookingAt() ? Optional.of(comma.toMatchResult()) : Optional.empty();
  }

  /** Takes the line end before the lines, since the last line of a text may have none. */
  private void deleteLines(int start, int end) {
    int first = lineStart(start);
    splice(first - (text.startsWith("\r\n", first - 2) ? 2 : 1), end, "");
  }

  private String indented(String lines, int column) {
    return lines.lines().map(line -> lineEnd + " ".repeat(column) + line).collect(joining());
  }

  private int column(int index) {
    return text.substring(lineStart(index), index).replace("\uFEFF", "").length();
  }

  private int lineStart(int index) {
    return Math.max(text.lastIndexOf('\n', index - 1), text.lastIndexOf('\r', index - 1)) + 1;
  }

  private int lineEnd(int index) {
    Matcher end = LINE_END.matcher(text);
    return end.find(index) ? end.start() : text.length();
  }

  private void splice(int start, int end, String replacement) {
    text = text.substring(0, start) + replacement + text.substring(end);
  }
}
