package rioja.http;

import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;

import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/** Passes all other paths to the console, which may come and go while the server runs. */
@Component(service = Pages.class)
public final class Pages extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Reference(cardinality = OPTIONAL, target = "(rioja.http.pages=console)")
  transient volatile @Nullable Servlet console;

  private final transient Throttle throttle = new Throttle(System::nanoTime);

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      throttle.admit("address", request.getRemoteAddr());
    } catch (RefusedException tooMany) {
      response.sendError(Problem.of(tooMany).status(), tooMany.getMessage());
      return;
    }
    Servlet present = console;
    if (present == null) {
      response.sendError(HttpServletResponse.SC_NOT_FOUND, "This board lacks the feature console");
    } else {
      present.service(request, response);
    }
  }

  /** The inherited method would echo the request's headers. */
  @Override
  protected void doTrace(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
  }
}
