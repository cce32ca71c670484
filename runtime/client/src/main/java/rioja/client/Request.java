package rioja.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.http.documents.Limits;

/**
 * One call of the API.
 *
 * @param target the path below {@code /api/v1}, with its query
 * @param patience the longest silence that is borne
 */
record Request(String method, String target, @Nullable Body body, Duration patience) {
  /** More than a board itself waits for its manager or for etcd. */
  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(45);

  /** Lets the board's own account of a timeout, or of a silent chassis, arrive. */
  private static final Duration ANSWER_MARGIN = Duration.ofSeconds(5);

  record Body(String type, Supplier<byte[]> content) {}

  static Request get(String path) {
    return new Request("GET", path, null, USUAL_PATIENCE);
  }

  static Request post(String path) {
    return bare("POST", path);
  }

  static Request bare(String method, String path) {
    return send(method, path, "text/plain", "");
  }

  /** A user's text as one segment of a path. */
  static String segment(Object text) {
    return URLEncoder.encode(text.toString(), UTF_8);
  }

  static Request send(String method, String path, String type, String text) {
    return new Request(method, path, new Body(type, () -> text.getBytes(UTF_8)), USUAL_PATIENCE);
  }

  static Request json(String method, String path, Object document) {
    try {
      return send(method, path, "application/json", Wire.JSON.writeValueAsString(document));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a query parameter, unless its value is null. */
  Request with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String pair = name + "=" + URLEncoder.encode(value.toString(), UTF_8);
    return new Request(method, target + (target.contains("?") ? "&" : "?") + pair, body, patience);
  }

  Request within(Duration time) {
    return new Request(method, target, body, time);
  }

  /** For a request that waits: has the board give up at a deadline. */
  Request until(Deadline deadline) {
    Duration wait = deadline.orSooner(Deadline.in(Limits.WAIT)).left();
    return with("timeoutMillis", Math.max(1, wait.toMillis())).within(wait.plus(ANSWER_MARGIN));
  }
}
