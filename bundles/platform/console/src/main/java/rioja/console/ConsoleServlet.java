package rioja.console;

import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Streams the console's files from this bundle. They hold no data, and so need no login. */
@Component(service = Servlet.class, property = "rioja.http.pages=console")
public final class ConsoleServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private static final String HOME = "/console/";
  private static final Pattern FILE =
      Pattern.compile(HOME + "(?:[a-z]+/)?[a-z0-9-]+(?:\\.min)?\\.(html|css|js|svg)");

  /** The page must reach boards that it learns of only after the login, hence {@code https:}. */
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self' https:",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    switch (request.getServletPath()) {
      case "/", "/console" -> response.sendRedirect(HOME);
      case HOME -> send(HOME + "index.html", response);
      default -> send(request.getServletPath(), response);
    }
  }

  private static void send(String path, HttpServletResponse response) throws IOException {
    Matcher file = FILE.matcher(path);
    try (InputStream in = file.matches() ? ConsoleServlet.class.getResourceAsStream(path) : null) {
      if (in == null) {
        response.sendError(HttpServletResponse.SC_NOT_FOUND);
        return;
      }
      response.setContentType(type(file.group(1)) + ";charset=utf-8");
      response.setHeader("Content-Security-Policy", POLICY);
      response.setHeader("X-Content-Type-Options", "nosniff");
      response.setHeader("Referrer-Policy", "no-referrer");
      // An upgrade may replace any file, and a board's clock is no guide to its age.
      response.setHeader("Cache-Control", "no-cache");
      in.transferTo(response.getOutputStream());
    }
  }

  private static String type(String extension) {
    return switch (extension) {
      case "js" -> "text/javascript";
      case "svg" -> "image/svg+xml";
      default -> "text/" + extension;
    };
  }
}
