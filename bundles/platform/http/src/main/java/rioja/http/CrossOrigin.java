package rioja.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/**
 * Lets a page that one board has served call the API of another, so that it outlives the first. Any
 * origin may, since a browser adds no bearer token by itself, as it would a cookie.
 */
final class CrossOrigin {
  private static final int REMEMBERED_SECONDS = 7200;

  private CrossOrigin() {}

  /** Opens a response to all origins, and says whether that was all that the request asked. */
  static boolean answersPreflight(HttpServletRequest request, HttpServletResponse response) {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.getMethod().equals("OPTIONS")
        || request.getHeader("Access-Control-Request-Method") == null) {
      return false;
    }
    response.setHeader("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
    response.setHeader("Access-Control-Allow-Headers", "Authorization, Content-Type");
    response.setIntHeader("Access-Control-Max-Age", REMEMBERED_SECONDS);
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    return true;
  }
}
