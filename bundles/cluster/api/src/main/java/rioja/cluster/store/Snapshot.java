package rioja.cluster.store;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The keys under a prefix at one revision. */
public record Snapshot(long revision, NavigableMap<String, KeyValue> entries) {
  public Snapshot {
    entries = Collections.unmodifiableNavigableMap(new TreeMap<>(entries));
  }

  public Optional<KeyValue> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  /** The entries under a longer prefix, in the order of their keys. */
  public List<KeyValue> under(String prefix) {
    return entries.tailMap(prefix).values().stream()
        .takeWhile(entry -> entry.key().startsWith(prefix))
        .toList();
  }

  /** Holds while a key is as this snapshot shows it, present or not. */
  public Guard unchanged(String key) {
    return new Guard.Modified(key, get(key).map(KeyValue::modified).orElse(0L));
  }
}
