package rioja.launcher;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Config Admin's properties, by PID. */
public record Settings(Map<String, Map<String, Object>> byPid) {
  static final Settings NONE = new Settings(Map.of());

  static Settings read(Document document) {
    Map<String, Map<String, Object>> byPid = new TreeMap<>();
    for (String pid : document.keys()) {
      Document properties = document.object(pid);
      Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      properties.keys().forEach(key -> values.put(key, properties.setting(key)));
      byPid.put(pid, values);
    }
    return new Settings(byPid);
  }

  /** These settings, with each key that {@code overrides} has taken from there. */
  Settings with(Settings overrides) {
    Map<String, Map<String, Object>> merged = new TreeMap<>();
    for (Settings layer : List.of(this, overrides)) {
      layer.byPid.forEach(
          (pid, values) ->
              merged
                  .computeIfAbsent(pid, absent -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                  .putAll(values));
    }
    return new Settings(merged);
  }
}
