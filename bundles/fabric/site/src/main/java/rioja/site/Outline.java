package rioja.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import rioja.fabric.site.SiteReader;

/**
 * Where each value stands in a text that {@link Document} has accepted. Unlike a {@link Node}, it
 * shows what was written: aliases and merges stay what they are.
 */
final class Outline {
  /** A value, from its anchor if it has one up to just past its last character. */
  sealed interface Element {
    int start();

    int end();

    /** Itself and all that is written inside it, in the order of the text. */
    default Stream<Element> all() {
      return Stream.of(this);
    }

    /** What it stands for. */
    default Element resolved() {
      return this;
    }
  }

  /** A single value. One that is left out has no length. */
  record Word(int start, int end, String text) implements Element {}

  record Alias(int start, int end, String anchor, Element target) implements Element {
    @Override
    public Element resolved() {
      return target;
    }
  }

  /** A mapping or a list, in brackets if {@code flow} and else by indentation. */
  record Group(int start, int end, boolean keyed, boolean flow, List<Member> members)
      implements Element {
    @Override
    public Stream<Element> all() {
      return Stream.concat(Stream.of(this), members.stream().flatMap(Member::all));
    }

    Optional<Member> find(String key) {
      return members.stream().filter(member -> member.name().equals(key)).findFirst();
    }

    Member last() {
      return members.get(members.size() - 1);
    }
  }

  /** An entry of a mapping, or with no key an item of a list. */
  record Member(@Nullable Element key, Element value) {
    /** The key, or else the value. */
    Element head() {
      return key == null ? value : key;
    }

    /** The text of the head, if that is a single value. */
    String name() {
      return head().resolved() instanceof Word word ? word.text() : "";
    }

    Stream<Element> all() {
      return key == null ? value.all() : Stream.concat(key.all(), value.all());
    }
  }

  private final String text;
  private final Parser parser;
  private final Map<String, Element> anchors = new HashMap<>();

  /** Where each code point begins, since the parser counts those. */
  private final int[] offsets;

  private Outline(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(SiteReader.MAX_BYTES);
    this.text = text;
    this.parser = new ParserImpl(new StreamReader(text.replace('\t', ' ')), options);
    this.offsets =
        IntStream.rangeClosed(0, text.length())
            .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
            .toArray();
  }

  static Group of(String text) {
    Outline outline = new Outline(text);
    outline.parser.getEvent();
    outline.parser.getEvent();
    return (Group) outline.element();
  }

  private Element element() {
    NodeEvent event = (NodeEvent) parser.getEvent();
    int start = offset(event.getStartMark());
    String anchor = event.getAnchor();
    if (event instanceof AliasEvent) {
      Element target = Objects.requireNonNull(anchors.get(anchor));
      return new Alias(start, offset(event.getEndMark()), anchor, target);
    }
    Element element =
        event instanceof ScalarEvent scalar
            ? word(start, scalar)
            : group(start, (CollectionStartEvent) event);
    if (anchor != null) {
      anchors.put(anchor, element);
    }
    return element;
  }

  private Word word(int start, ScalarEvent event) {
    // A value after | or > takes in the line ends that follow it.
    String written = text.substring(start, offset(event.getEndMark())).stripTrailing();
    return new Word(start, start + written.length(), event.getValue());
  }

  private Group group(int start, CollectionStartEvent opening) {
    boolean keyed = opening.is(Event.ID.MappingStart);
    List<Member> members = new ArrayList<>();
    while (!(parser.peekEvent() instanceof CollectionEndEvent)) {
      members.add(new Member(keyed ? element() : null, element()));
    }
    int closing = offset(parser.getEvent().getEndMark());
    int end = opening.isFlow() ? closing : members.get(members.size() - 1).value().end();
    return new Group(start, end, keyed, opening.isFlow(), List.copyOf(members));
  }

  private int offset(Mark mark) {
    return offsets[mark.getIndex()];
  }
}
