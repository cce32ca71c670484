package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/**
 * A request of the API, as one board puts it to another.
 *
 * @param query encoded as in a URL
 * @param primaryOnly whether a standby must refuse it, although its copy could serve
 */
record Question(String method, String path, String query, String body, boolean primaryOnly) {
  static final Method<Question, Answer> ASK =
      new Method<>("api.request/1", Question.class, Answer.class);

  /** The JSON of a document, or else a problem. */
  record Answer(@Nullable String json, @Nullable Problem problem) {
    String document() {
      if (problem != null) {
        throw new ProblemException(problem);
      }
      return Objects.requireNonNull(json);
    }

    <T> T as(Class<T> type) {
      try {
        return Reply.JSON.readValue(document(), type);
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static Question get(ChassisName chassis, String path) {
    return new Question("GET", "/chassis/" + chassis + path, "", "", false);
  }

  static Question post(ChassisName chassis, String path, String body) {
    return new Question("POST", "/chassis/" + chassis + path, "", body, false);
  }

  /** Adds a query parameter, unless its value is null. */
  Question with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String pair = name + "=" + URLEncoder.encode(value.toString(), UTF_8);
    return new Question(
        method, path, query.isEmpty() ? pair : query + "&" + pair, body, primaryOnly);
  }

  Question ofPrimary(boolean only) {
    return new Question(method, path, query, body, only);
  }
}
