package rioja.http;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rioja.http.documents.Limits;

/**
 * One operation of the API.
 *
 * @param path below {@code /api/v1}; a part in braces matches any one segment
 * @param parameters the query parameters that it takes
 * @param mostBytes the longest body that it takes
 */
record Route(
    String method,
    String path,
    List<String> parameters,
    Lane lane,
    Handler handler,
    Server server,
    int mostBytes,
    Right right) {
  /** The board on which the handler runs. Any other relays the request to it. */
  enum Server {
    ANY_BOARD,
    /** The primary of the chassis in the path, or its standby while no primary answers. */
    CHASSIS,
    /** A board that may change the site. */
    SITE_KEEPER
  }

  /** Gives a document, or a {@link Reply}. */
  interface Handler {
    Object answer(Call call) throws IOException;

    /** What the request concerns, for the audit log, if only its body says so. */
    default Optional<String> subject(Call call) throws IOException {
      return Optional.empty();
    }
  }

  /**
   * Declares a route. Unless told otherwise, a viewer may get and an operator do the rest.
   *
   * @param line such as {@code GET /chassis/{chassis}/trace?from&to}
   */
  static Route of(String line, Lane lane, Handler handler) {
    List<String> words = List.of(line.split("[ ?&]"));
    return new Route(
        words.get(0),
        words.get(1),
        words.subList(2, words.size()),
        lane,
        handler,
        Server.ANY_BOARD,
        Limits.USUAL_BYTES,
        words.get(0).equals("GET") ? Right.READ : Right.OPERATE);
  }

  Route on(Server other) {
    return new Route(method, path, parameters, lane, handler, other, mostBytes, right);
  }

  Route taking(int bytes) {
    return new Route(method, path, parameters, lane, handler, server, bytes, right);
  }

  Route needing(Right other) {
    return new Route(method, path, parameters, lane, handler, server, mostBytes, other);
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
