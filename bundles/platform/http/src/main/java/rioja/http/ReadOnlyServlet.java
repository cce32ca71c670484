package rioja.http;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/** Paths beside the API, which take GET alone and refuse as the API does. */
abstract class ReadOnlyServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  final transient Services services;
  final transient Gate gate;
  final transient Refusals refusals;

  ReadOnlyServlet(Services services, Gate gate, Refusals refusals) {
    this.services = services;
    this.gate = gate;
    this.refusals = refusals;
  }

  abstract void answer(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException;

  @Override
  protected final void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      answer(request, response);
    } catch (RefusedException e) {
      refusals.send(response, Problem.of(e));
    }
  }

  /** The inherited method would echo the request's headers. */
  @Override
  protected final void doTrace(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
  }
}
