package rioja.http;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.access.AuditEntry;
import rioja.cluster.access.AuditLog;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/**
 * Everything under {@code /api/v1}: checks the token and the role, audits a change, and writes the
 * answer.
 */
final class ApiServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(ApiServlet.class);

  private final transient Api api;
  private final transient Services services;
  private final transient Gate gate;
  private final transient AtomicReference<String> lastFailure = new AtomicReference<>("");

  ApiServlet(Api api, Services services, Gate gate) {
    this.api = api;
    this.services = services;
    this.gate = gate;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (!CrossOrigin.answersPreflight(request, response)) {
      respond(request, response, same -> serve(request, same));
    }
  }

  /** Sends a reply, or the problem that it runs into. */
  private void respond(HttpServletRequest request, HttpServletResponse response, Reply reply)
      throws IOException {
    try {
      reply.send(response);
    } catch (RefusedException e) {
      api.refusals().send(response, Problem.of(e));
    } catch (RuntimeException e) {
      if (!lastFailure.getAndSet(e.toString()).equals(e.toString())) {
        LOG.error("{} {} failed", request.getMethod(), request.getPathInfo(), e);
      }
      api.refusals()
          .send(response, Problem.Kind.INTERNAL.problem(e + "; the board's log has more"));
    }
  }

  private void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String authorization = request.getHeader("Authorization");
    Caller caller = gate.receive(request);
    String path = Objects.requireNonNullElse(request.getPathInfo(), "/");
    Route route = route(request.getMethod(), path, response);
    if (!caller.role().includes(route.right().role())) {
      throw Problem.Kind.FORBIDDEN.because(
          "this needs the role %s, and %s is %s"
              .formatted(route.right().role(), caller.user(), caller.role())
              .toLowerCase(Locale.ROOT));
    }
    Call call = new Call(route, path, request, () -> gate.admit(authorization));
    call.refuseIfOversized();
    route.lane().enter();
    boolean deferred = false;
    try {
      Object answer =
          route.right().audited()
              ? audited(caller, request.getRemoteAddr(), route, call)
              : api.answer(route, call);
      if (answer instanceof Later later) {
        defer(request, response, later, route.lane());
        deferred = true;
      } else {
        send(answer, response);
      }
    } finally {
      if (!deferred) {
        route.lane().leave();
      }
    }
  }

  /** Gives the thread back, but keeps the place in the lane until the answer is there. */
  @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the server has stopped.
  private void defer(
      HttpServletRequest request, HttpServletResponse response, Later later, Lane lane) {
    AsyncContext exchange = request.startAsync();
    // The document has its own deadline, which may lie beyond Jetty's 30 seconds.
    exchange.setTimeout(0);
    Reply reply = same -> send(later.result(), same);
    Runnable finish =
        () -> {
          try {
            respond(request, response, reply);
          } catch (IOException e) {
            LOG.debug("A client left before its answer", e);
          } finally {
            exchange.complete();
          }
        };
    // The future may complete on a service's own thread, which must not wait for a socket.
    later
        .document()
        .whenComplete(
            (document, failure) -> {
              lane.leave();
              exchange.start(finish);
            });
  }

  /** The outcome of a {@link Later} is known, and recorded, only when its answer is sent. */
  private Object audited(Caller caller, String from, Route route, Call call) throws IOException {
    AuditLog log = services.audit();
    String line = call.line() + route.handler().subject(call).map(" "::concat).orElse("");
    AuditEntry entry = log.begin(caller, from, NewToken.blankOut(line));
    Object answer = recorded(log, entry, () -> api.answer(route, call));
    if (!(answer instanceof Later later)) {
      return answer;
    }
    Reply reply = same -> Reply.json(recorded(log, entry, later::result)).send(same);
    return new Later(later.document().handle((document, failure) -> reply));
  }

  private interface Work {
    Object run() throws IOException;
  }

  private static Object recorded(AuditLog log, AuditEntry entry, Work work) throws IOException {
    String outcome = AuditEntry.UNKNOWN;
    boolean ended = true;
    try {
      Object answer = work.run();
      outcome = AuditEntry.DONE;
      ended = !(answer instanceof Later);
      return answer;
    } catch (RefusedException e) {
      Problem problem = Problem.of(e);
      outcome = NewToken.blankOut(problem.status() + " " + problem.detail());
      throw e;
    } finally {
      if (ended) {
        log.end(entry, outcome);
      }
    }
  }

  private static void send(Object answer, HttpServletResponse response) throws IOException {
    (answer instanceof Reply own ? own : Reply.json(answer)).send(response);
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
}
