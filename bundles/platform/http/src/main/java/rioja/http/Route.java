package rioja.http;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One operation of the API.
 *
 * @param path below {@code /api/v1}; a part in braces matches any one segment
 * @param parameters the query parameters that it takes
 */
record Route(String method, String path, List<String> parameters, Lane lane, Handler handler) {
  /** Gives a document, or a {@link Reply}. */
  interface Handler {
    Object answer(Call call) throws IOException;
  }

  /**
   * Declares a route.
   *
   * @param line such as {@code GET /chassis/{chassis}/trace?from&to}
   */
  static Route of(String line, Lane lane, Handler handler) {
    List<String> words = List.of(line.split("[ ?&]"));
    return new Route(words.get(0), words.get(1), words.subList(2, words.size()), lane, handler);
  }

  /** The value of each part in braces, if {@code requested} is this route's path. */
  Optional<Map<String, String>> match(String requested) {
    String[] wanted = path.split("/", -1);
    String[] given = requested.split("/", -1);
    if (wanted.length != given.length) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i].startsWith("{")) {
        values.put(wanted[i].substring(1, wanted[i].length() - 1), given[i]);
      } else if (!wanted[i].equals(given[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }
}
