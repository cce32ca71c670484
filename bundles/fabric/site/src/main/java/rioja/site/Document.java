package rioja.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import rioja.fabric.site.SiteReader;
import rioja.site.Node.Entry;

/**
 * Builds a bounded tree from SnakeYAML's events. Its own tree has no bound on the number of nodes,
 * and their marks keep the whole text at four bytes a character: too much for a board's heap.
 */
final class Document {
  static final int MOST_VALUES = 200_000;
  static final int MOST_DEPTH = 16;
  static final int LONGEST_TEXT = 4096;

  private static final String MERGE_KEY = "<<";
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private record Anchored(Node node, int values) {}

  private final Parser parser;
  private final String skippedKey;
  private final Faults faults;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;

  private Document(Parser parser, String skippedKey, Faults faults) {
    this.parser = parser;
    this.skippedKey = skippedKey;
    this.faults = faults;
  }

  /** Parses a file, dropping the value of the top-level {@code skippedKey} however large it is. */
  static Node parse(String text, String skippedKey, Faults faults) {
    StreamReader reader = new ShortSightedReader(SourceText.forParser(text));
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(SiteReader.MAX_BYTES);
    try {
      return new Document(new ParserImpl(reader, options), skippedKey, faults).root();
    } catch (MarkedYAMLException e) {
      throw syntaxError(e, text);
    } catch (ReaderException e) {
      int line = SourceText.lineAt(text, text.indexOf(e.getCodePoint()));
      throw new Flaw(line, "the character U+%04X is not allowed in UTF-8 YAML", e.getCodePoint());
    } catch (YAMLException | IllegalArgumentException e) {
      throw new Flaw(reader.getLine() + 1, "bad syntax: %s", Words.oneLine("" + e.getMessage()));
    }
  }

  private static Flaw syntaxError(MarkedYAMLException e, String text) {
    Mark at = e.getProblemMark();
    Mark start = e.getContextMark();
    String context = start == null ? "" : ", " + e.getContext() + " from line " + lineOf(start);
    return new Flaw(
        lineOf(at),
        "bad syntax at column %d: %s%s",
        at.getColumn() + 1,
        Words.oneLine(e.getProblem() + context),
        SourceText.hint(text, lineOf(at)));
  }

  private Node root() {
    parser.getEvent();
    if (!parser.getEvent().is(Event.ID.DocumentStart)) {
      throw new Flaw(1, "the file is empty");
    }
    Node root = node(0);
    parser.getEvent();
    if (!parser.checkEvent(Event.ID.StreamEnd)) {
      throw new Flaw(nextLine(), "a second YAML document begins here; a site file has only one");
    }
    return root;
  }

  private Node node(int depth) {
    int line = nextLine();
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      return alias(line, event.getAnchor());
    }
    int before = values;
    count(line, 1);
    Node node =
        event instanceof ScalarEvent scalar
            ? scalar(line, scalar)
            : collection(line, (CollectionStartEvent) event, depth + 1);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(node, values - before));
      count(line, 2);
    }
    return node;
  }

  private Node alias(int line, String name) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw new Flaw(line, "no anchor %s is complete before this alias", Words.quote(name));
    }
    count(line, anchored.values());
    return anchored.node();
  }

  private static Node scalar(int line, ScalarEvent event) {
    refuseTag(line, event.getTag());
    if (event.getValue().length() > LONGEST_TEXT) {
      throw tooLong(line);
    }
    return event.isPlain() && NULLS.contains(event.getValue())
        ? new Node.Empty(line)
        : new Node.Scalar(line, event.getValue());
  }

  private Node collection(int line, CollectionStartEvent start, int depth) {
    refuseTag(line, start.getTag());
    requireShallow(line, depth);
    Node node = start.is(Event.ID.MappingStart) ? mapping(line, depth) : sequence(line, depth);
    parser.getEvent();
    return node;
  }

  private Node sequence(int line, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth));
    }
    return new Node.Sequence(line, List.copyOf(items));
  }

  private Node mapping(int line, int depth) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int keyLine = nextLine();
      String key = node(depth).text();
      Node value = depth == 1 && key.equals(skippedKey) ? skip() : node(depth);
      Entry first = entries.putIfAbsent(key, new Entry(keyLine, key, value));
      if (first != null) {
        faults.add(
            new Flaw(
                keyLine, "duplicate key %s, first at line %d", Words.quote(key), first.line()));
      }
    }
    Entry merge = entries.remove(MERGE_KEY);
    if (merge != null) {
      List<Node> sources =
          merge.value() instanceof Node.Sequence list ? list.values() : List.of(merge.value());
      sources.forEach(s -> s.mapping().entries().forEach(e -> entries.putIfAbsent(e.key(), e)));
    }
    return new Node.Mapping(line, List.copyOf(entries.values()));
  }

  private Node skip() {
    int line = nextLine();
    int open = 0;
    do {
      Event event = parser.getEvent();
      if (event instanceof CollectionStartEvent) {
        open++;
        requireShallow(line, open + 1);
      } else if (event instanceof CollectionEndEvent) {
        open--;
      }
    } while (open > 0);
    return new Node.Empty(line);
  }

  private void count(int line, int more) {
    values += more;
    if (values > MOST_VALUES) {
      throw new Flaw(
          line, "the file holds more than the limit of %d values, aliases expanded", MOST_VALUES);
    }
  }

  private static void requireShallow(int line, int depth) {
    if (depth > MOST_DEPTH) {
      throw new Flaw(line, "values are nested deeper than the limit of %d levels", MOST_DEPTH);
    }
  }

  private static void refuseTag(int line, @Nullable String tag) {
    if (tag != null) {
      throw new Flaw(line, "site files use no YAML tags, but here is %s", Words.quote(tag));
    }
  }

  private static Flaw tooLong(int line) {
    return new Flaw(
        line, "a value or comment is longer than the limit of %d characters", LONGEST_TEXT);
  }

  private int nextLine() {
    return lineOf(parser.peekEvent().getStartMark());
  }

  private static int lineOf(Mark mark) {
    return mark.getLine() + 1;
  }

  /** SnakeYAML recopies all that it has looked ahead at, so one huge word would take minutes. */
  private static final class ShortSightedReader extends StreamReader {
    ShortSightedReader(String text) {
      super(text);
    }

    @Override
    public int peek(int ahead) {
      if (ahead > LONGEST_TEXT) {
        throw tooLong(getLine() + 1);
      }
      return super.peek(ahead);
    }
  }
}
