package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LobbyTest {
  private final Server server = new Server();
  private final ServerConnector connector = new ServerConnector(server, 0, 1);
  private final BlockingQueue<Callback> underWay = new LinkedBlockingQueue<>();
  private final Semaphore seated = new Semaphore(0);

  @AfterEach
  void stop() throws Exception {
    server.stop();
  }

  @Test
  void theLongestIdleMakesRoomButARequestUnderWayNever() throws Exception {
    start(Duration.ofHours(1), 1);
    try (Socket served = send("GET / HTTP/1.1\r\nHost: board\r\n\r\n")) {
      Callback answer = underWay.take();

      try (Socket first = send("");
          Socket second = send("")) {
        assertThat(first.getInputStream().read()).isEqualTo(-1);

        answer.succeeded();
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(served.getInputStream(), UTF_8));
        assertThat(lines.readLine()).isEqualTo("HTTP/1.1 200 OK");
        assertThat(second.getInputStream().read()).isEqualTo(-1);
      }
    }
  }

  private void start(Duration patience, int seats) throws Exception {
    connector.setHost("127.0.0.1");
    connector.setIdleTimeout(0);
    server.addConnector(connector);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            return underWay.add(callback);
          }
        });
    Lobby.install(server, patience, seats);
    // Listeners are told in their order, so this one comes after the lobby.
    connector.addEventListener(
        new Connection.Listener() {
          @Override
          public void onOpened(Connection connection) {
            seated.release();
          }
        });
    server.start();
  }

  /** Returns once the server has the connection. */
  private Socket send(String text) throws IOException, InterruptedException {
    Socket socket = new Socket("127.0.0.1", connector.getLocalPort());
    socket.getOutputStream().write(text.getBytes(UTF_8));
    seated.acquire();
    return socket;
  }
}
