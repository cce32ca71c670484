package rioja.networks.book;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.fabric.Names;
import rioja.fabric.network.NetworkName;

/** The records under a prefix, by name. Only those that have changed are read again. */
final class Folder<T extends Record> {
  /** Hears of each difference. */
  interface Listener<T> {
    void changed(NetworkName name, @Nullable T before, @Nullable T after);
  }

  private final String prefix;
  private final Function<String, Optional<T>> reader;
  private final Map<String, String> texts = new HashMap<>();
  private final NavigableMap<NetworkName, T> records = new TreeMap<>();
  private long chars;

  Folder(String prefix, Function<String, Optional<T>> reader) {
    this.prefix = prefix;
    this.reader = reader;
  }

  NavigableMap<NetworkName, T> records() {
    return Collections.unmodifiableNavigableMap(records);
  }

  long chars() {
    return chars;
  }

  void read(Snapshot stored, Listener<T> listener) {
    List<KeyValue> entries = stored.under(prefix);
    chars = 0;
    for (KeyValue entry : entries) {
      chars += entry.value().length();
      if (!entry.value().equals(texts.put(entry.key(), entry.value()))) {
        set(entry.key(), reader.apply(entry.value()).orElse(null), listener);
      }
    }
    if (texts.size() > entries.size()) {
      for (String key :
          texts.keySet().stream().filter(each -> stored.get(each).isEmpty()).toList()) {
        texts.remove(key);
        set(key, null, listener);
      }
    }
  }

  private void set(String key, @Nullable T next, Listener<T> listener) {
    String text = key.substring(prefix.length());
    if (Names.isPart(text)) {
      NetworkName name = new NetworkName(text);
      listener.changed(name, next == null ? records.remove(name) : records.put(name, next), next);
    }
  }
}
