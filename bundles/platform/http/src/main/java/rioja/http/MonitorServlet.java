package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What monitoring systems ask for, at the paths where they look by default. */
final class MonitorServlet extends ReadOnlyServlet {
  static final List<String> PATHS = List.of("/metrics", "/livez", "/readyz");
  private static final long serialVersionUID = 1L;

  private final transient Lane scrapes = new Lane("scrapes", 2, Duration.ofSeconds(2));

  MonitorServlet(Services services, Gate gate, Refusals refusals) {
    super(services, gate, refusals);
  }

  @Override
  void answer(HttpServletRequest request, HttpServletResponse response) throws IOException {
    response.setHeader("Cache-Control", "no-store");
    if (request.getServletPath().equals("/metrics")) {
      gate.receive(request);
      scrape(response);
    } else {
      gate.receiveStranger(request);
      Health health = new Health(services);
      verdict(
          response, request.getServletPath().equals("/livez") ? health.stuck() : health.unready());
    }
  }

  private void scrape(HttpServletResponse response) throws IOException {
    scrapes.enter();
    try {
      write(response, Exposition.TYPE, Metrics.of(services, refusals.counts()));
    } finally {
      scrapes.leave();
    }
  }

  private static void verdict(HttpServletResponse response, Optional<String> trouble)
      throws IOException {
    response.setStatus(
        trouble.isEmpty() ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    write(response, "text/plain; charset=utf-8", trouble.orElse("ok") + "\n");
  }

  private static void write(HttpServletResponse response, String type, String text)
      throws IOException {
    response.setContentType(type);
    response.getOutputStream().write(text.getBytes(UTF_8));
  }
}
