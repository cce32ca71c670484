package rioja.site;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A mapping whose keys the format fixes. Any other key is reported. */
final class Fields {
  private final Node.Mapping mapping;
  private final String owner;
  private final Faults faults;
  private @Nullable Flaw unknownKey;

  /** Checks the keys of {@code node}, which messages call {@code owner}. */
  Fields(Node node, String owner, List<String> keys, Faults faults) {
    if (!(node instanceof Node.Mapping given)) {
      throw node.unexpected(owner + " to have keys such as '" + keys.get(0) + "'");
    }
    this.mapping = given;
    this.owner = owner;
    this.faults = faults;
    for (Node.Entry entry : mapping.entries()) {
      if (!keys.contains(entry.key())) {
        unknownKey =
            new Flaw(entry.line(), "%s: %s", owner, Words.unknown("key", entry.key(), keys));
        faults.add(unknownKey);
      }
    }
  }

  /** Like the constructor, but a single value stands for the first key. */
  static Fields withShorthand(Node node, String owner, List<String> keys, Faults faults) {
    Node full =
        node instanceof Node.Scalar
            ? new Node.Mapping(node.line(), List.of(new Node.Entry(node.line(), keys.get(0), node)))
            : node;
    return new Fields(full, owner, keys, faults);
  }

  /** A key may be left out, but a blank one is more likely forgotten than meant as the default. */
  Optional<Node> optional(String key) {
    Optional<Node> value = mapping.find(key);
    if (value.orElse(null) instanceof Node.Empty blank) {
      throw new Flaw(blank.line(), "%s: '%s' has no value", owner, key);
    }
    return value;
  }

  /** For a key whose blank can only mean "none". */
  Optional<Node> unlessBlank(String key) {
    return mapping.find(key).filter(value -> !(value instanceof Node.Empty));
  }

  Node required(String key) {
    return optional(key).orElseThrow(() -> missing(key));
  }

  /** Reads each item of a list that may be absent, going on past the faulty ones. */
  void eachItem(String key, Consumer<Node> reader) {
    faults.attempt(
        () -> unlessBlank(key).ifPresent(list -> faults.attemptEach(list.items(), reader)));
  }

  /** Reads each entry of a mapping that may be absent, going on past the faulty ones. */
  void eachEntry(String key, Consumer<Node.Entry> reader) {
    faults.attempt(
        () ->
            unlessBlank(key).ifPresent(map -> faults.attemptEach(map.mapping().entries(), reader)));
  }

  /** Refuses a key that the other keys leave no use for. */
  void forbid(String key, String reason) {
    optional(key)
        .ifPresent(value -> faults.add(new Flaw(value.line(), "%s: '%s' %s", owner, key, reason)));
  }

  private Flaw missing(String key) {
    // A misspelt key is one fault, not two.
    return unknownKey != null ? unknownKey : new Flaw(mapping.line(), "%s needs '%s'", owner, key);
  }
}
