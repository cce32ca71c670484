package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UnreadBodiesTest {
  /** More than the sockets' buffers hold, so the answer is out before the body is. */
  private static final byte[] BODY = new byte[32 << 20];

  private final Server server = new Server();
  private final ServerConnector connector = new ServerConnector(server, 0, 1);

  @AfterEach
  void stop() throws Exception {
    server.stop();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 401, 413, 429})
  void anAnswerReachesAClientThatSendsItsWholeBodyFirst(int status) throws Exception {
    try (Socket socket = connect(Duration.ofHours(1))) {
      socket.getOutputStream().write(head(status, BODY.length).getBytes(UTF_8));
      socket.getOutputStream().write(BODY);
      socket.shutdownOutput();

      assertThat(answers(socket)).startsWith("HTTP/1.1 " + status).endsWith("\"unread\"");
    }
  }

  @Test
  void theConnectionThenServesAnotherRequest() throws Exception {
    try (Socket socket = connect(Duration.ofHours(1))) {
      socket.getOutputStream().write(head(401, BODY.length).getBytes(UTF_8));
      socket.getOutputStream().write(BODY);
      socket.getOutputStream().write(head(200, 0).getBytes(UTF_8));
      socket.shutdownOutput();

      assertThat(answers(socket)).containsSubsequence("HTTP/1.1 401", "HTTP/1.1 200");
    }
  }

  @Test
  void aClientThatAsksFirstIsNotToldToGoOn() throws Exception {
    try (Socket socket = connect(Duration.ofHours(1))) {
      String asking = head(413, BODY.length).replace("Host:", "Expect: 100-continue\r\nHost:");
      socket.getOutputStream().write(asking.getBytes(UTF_8));

      assertThat(answers(socket)).startsWith("HTTP/1.1 413").endsWith("\"unread\"");
    }
  }

  @Test
  void aClientThatNeverStopsIsCutOff() throws Exception {
    try (Socket socket = connect(Duration.ofSeconds(1))) {
      socket.getOutputStream().write(head(413, 1L << 50).getBytes(UTF_8));

      assertThatIOException()
          .isThrownBy(
              () -> {
                while (true) {
                  socket.getOutputStream().write(BODY);
                }
              });
    }
  }

  private Socket connect(Duration patience) throws Exception {
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(
        new HttpServlet() {
          @Override
          protected void service(HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            response.setStatus(request.getIntHeader("Status"));
            Reply.json("unread").send(response);
          }
        },
        "/");
    connector.setHost("127.0.0.1");
    connector.setIdleTimeout(0);
    server.addConnector(connector);
    server.setHandler(context);
    Lobby.install(server, patience, 1);
    server.start();
    return new Socket("127.0.0.1", connector.getLocalPort());
  }

  private static String head(int status, long length) {
    return "POST / HTTP/1.1\r\nHost: board\r\nStatus: %d\r\nContent-Length: %d\r\n\r\n"
        .formatted(status, length);
  }

  private static String answers(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }
}
