package rioja.site;

import java.util.List;
import java.util.Optional;

/** A value in the file, with its line. The accessors throw a {@link Flaw} at the wrong kind. */
sealed interface Node {
  int line();

  /** A key with no value. */
  record Empty(int line) implements Node {}

  /** Any single value. Its place, not its quoting, decides whether it is a number. */
  record Scalar(int line, String value) implements Node {}

  record Sequence(int line, List<Node> values) implements Node {}

  record Mapping(int line, List<Entry> entries) implements Node {
    Optional<Node> find(String key) {
      return entries.stream().filter(e -> e.key().equals(key)).findFirst().map(Entry::value);
    }
  }

  record Entry(int line, String key, Node value) {}

  default String text() {
    if (this instanceof Scalar scalar) {
      return scalar.value();
    }
    throw unexpected("a single value");
  }

  /** The items of a list. A single value counts as a list of one. */
  default List<Node> items() {
    if (this instanceof Sequence sequence) {
      return sequence.values();
    }
    if (this instanceof Scalar) {
      return List.of(this);
    }
    throw unexpected("a list");
  }

  default Mapping mapping() {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw unexpected("keys with values");
  }

  default Flaw unexpected(String wanted) {
    String found = "nothing";
    if (this instanceof Scalar scalar) {
      found = Words.quote(scalar.value());
    } else if (this instanceof Sequence sequence) {
      found = "a list of " + sequence.values().size();
    } else if (this instanceof Mapping) {
      found = "keys with values";
    }
    return new Flaw(line(), "expected %s, but found %s", wanted, found);
  }
}
