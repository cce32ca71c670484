package rioja.http;

import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.servlet.whiteboard.propertytypes.HttpWhiteboardServletPattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/** Everything under {@code /api/v1}: checks the token, finds the route, and writes the answer. */
@Component(service = Servlet.class, configurationPid = "rioja.http")
@Designate(ocd = ApiServlet.Settings.class)
@HttpWhiteboardServletPattern("/api/v1/*")
public final class ApiServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(ApiServlet.class);

  /** The settings under the PID {@code rioja.http}. */
  @ObjectClassDefinition(name = "Rioja REST API")
  public @interface Settings {
    /** The file that holds the bearer token. Without one, nobody gets in. */
    String tokenFile() default "";
  }

  private final transient Api api;
  private final transient Gate gate;
  private final transient AtomicReference<String> lastFailure = new AtomicReference<>("");

  @Activate
  public ApiServlet(@Reference Api api, Settings settings) {
    this.api = api;
    gate = new Gate(settings.tokenFile());
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    try {
      gate.admit(request.getHeader("Authorization"));
      serve(request, response);
    } catch (RefusedException e) {
      refuse(response, Problem.of(e));
    } catch (RuntimeException e) {
      if (!lastFailure.getAndSet(e.toString()).equals(e.toString())) {
        LOG.error("{} {} failed", request.getMethod(), request.getPathInfo(), e);
      }
      refuse(response, Problem.Kind.INTERNAL.problem(e + "; the board's log has more"));
    }
  }

  private void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String path = Objects.requireNonNullElse(request.getPathInfo(), "/");
    Route route = route(request.getMethod(), path, response);
    Call call = new Call(route, path, request);
    route.lane().enter();
    try {
      Object answer = api.answer(route, call);
      (answer instanceof Reply own ? own : Reply.json(answer)).send(response);
    } finally {
      route.lane().leave();
    }
  }

  private Route route(String method, String path, HttpServletResponse response) {
    List<Route> atPath = api.at(path);
    for (Route route : atPath) {
      if (route.method().equals(method)) {
        return route;
      }
    }
    String allowed = atPath.stream().map(Route::method).collect(Collectors.joining(", "));
    response.setHeader("Allow", allowed);
    throw Problem.Kind.METHOD_NOT_ALLOWED.because(path + " takes " + allowed);
  }

  private static void refuse(HttpServletResponse response, Problem problem) throws IOException {
    if (response.isCommitted()) {
      return;
    }
    response.resetBuffer();
    response.setStatus(problem.status());
    if (problem.kind() == Problem.Kind.UNAUTHORIZED) {
      response.setHeader("WWW-Authenticate", "Bearer");
    }
    Reply.json("application/problem+json", problem).send(response);
  }
}
