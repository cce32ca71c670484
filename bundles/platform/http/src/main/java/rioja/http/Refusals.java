package rioja.http;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import rioja.http.documents.Problem;

/** Sends problems, and counts them. */
final class Refusals {
  private final Map<Problem.Kind, Long> counts = new EnumMap<>(Problem.Kind.class);

  Refusals() {
    Stream.of(Problem.Kind.values()).forEach(kind -> counts.put(kind, 0L));
  }

  synchronized Map<Problem.Kind, Long> counts() {
    return new EnumMap<>(counts);
  }

  void send(HttpServletResponse response, Problem problem) throws IOException {
    if (response.isCommitted()) {
      return;
    }
    synchronized (this) {
      counts.merge(problem.kind(), 1L, Long::sum);
    }
    response.resetBuffer();
    response.setStatus(problem.status());
    switch (problem.kind()) {
      case UNAUTHORIZED -> response.setHeader("WWW-Authenticate", "Bearer");
      case BUSY -> response.setHeader("Retry-After", "1");
      default -> {}
    }
    Reply.json("application/problem+json", problem).send(response);
  }
}
