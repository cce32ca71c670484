package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import rioja.platform.Json;

/** An answer that writes itself. Whatever else a handler returns is sent as JSON. */
interface Reply {
  ObjectMapper JSON = Json.newMapper();

  void send(HttpServletResponse response) throws IOException;

  static Reply json(Object document) {
    return json("application/json", document);
  }

  static Reply json(String type, Object document) {
    return response -> {
      response.setContentType(type);
      JSON.writeValue(response.getOutputStream(), document);
    };
  }

  /** JSON that another board has written. */
  static Reply text(String json) {
    return response -> {
      response.setContentType("application/json");
      response.getOutputStream().write(json.getBytes(UTF_8));
    };
  }

  static Reply resource(String name) {
    return response -> {
      response.setContentType("application/json");
      try (InputStream in = Objects.requireNonNull(Reply.class.getResourceAsStream(name))) {
        in.transferTo(response.getOutputStream());
      }
    };
  }
}
