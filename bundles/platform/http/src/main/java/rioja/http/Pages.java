package rioja.http;

import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Passes all other paths to the console, which may come and go while the server runs. */
final class Pages extends ReadOnlyServlet {
  private static final long serialVersionUID = 1L;

  Pages(Services services, Gate gate, Refusals refusals) {
    super(services, gate, refusals);
  }

  @Override
  void answer(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    gate.receiveStranger(request);
    Servlet console = services.console;
    if (console == null) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND, "This board lacks the feature console");
    } else {
      console.service(request, response);
    }
  }
}
