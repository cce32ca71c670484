package rioja.lab.hub;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.lab.host.LabException;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.platform.Json;
import rioja.platform.RefusedException;

/** How orders reach the twin's process: a connection each, with one JSON document either way. */
public final class Door {
  private static final ObjectMapper JSON = Json.newMapper();
  private static final int MAX_REQUEST_BYTES = 64 * 1024;
  private static final int BACKLOG = 50;
  private static final int PATIENCE_MILLIS = (int) Patience.LIMIT.multipliedBy(2).toMillis();

  static {
    register(Order.class);
  }

  private final int port;
  private final String token;

  private record Request(String token, Order order) {}

  private record Reply(JsonNode result, @Nullable Refusal refusal) {}

  private record Refusal(RefusedException.Reason reason, String message) {}

  public Door(int port, String token) {
    this.port = port;
    this.token = token;
  }

  /** Has an order carried out, and returns its result. */
  public <T> T send(Order order, Class<T> result) {
    try (Socket socket = new Socket(Loopback.address(port).getAddress(), port)) {
      socket.setSoTimeout(PATIENCE_MILLIS);
      socket.getOutputStream().write(JSON.writeValueAsBytes(new Request(token, order)));
      socket.shutdownOutput();
      Reply reply = JSON.readValue(socket.getInputStream(), Reply.class);
      Refusal refusal = reply.refusal();
      if (refusal != null) {
        throw new RefusedException(refusal.reason(), refusal.message());
      }
      return JSON.treeToValue(reply.result(), result);
    } catch (IOException e) {
      throw new LabException("the twin's process does not answer: " + e.getMessage(), e);
    }
  }

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, BACKLOG, Loopback.address(0).getAddress());
  }

  /** Serves orders for ever, each on its own thread, because a start takes seconds. */
  void serve(ServerSocket listener, Rack rack) throws IOException {
    while (true) {
      Socket socket = listener.accept();
      Loopback.daemon("lab-order", () -> answer(socket, rack)).start();
    }
  }

  private static void register(Class<?> kind) {
    if (kind.isSealed()) {
      Stream.of(kind.getPermittedSubclasses()).forEach(Door::register);
    } else {
      JSON.registerSubtypes(kind);
    }
  }

  private void answer(Socket socket, Rack rack) {
    try (socket) {
      socket.setSoTimeout(PATIENCE_MILLIS);
      byte[] bytes = socket.getInputStream().readNBytes(MAX_REQUEST_BYTES);
      Reply reply = carryOut(JSON.readValue(bytes, Request.class), rack);
      socket.getOutputStream().write(JSON.writeValueAsBytes(reply));
    } catch (IOException e) {
      System.err.println("dropped an order: " + e.getMessage());
    }
  }

  private Reply carryOut(Request request, Rack rack) {
    try {
      if (!MessageDigest.isEqual(
          token.getBytes(StandardCharsets.UTF_8),
          request.token().getBytes(StandardCharsets.UTF_8))) {
        throw new LabException("that is not this lab's token");
      }
      return new Reply(JSON.valueToTree(request.order().carryOut(rack)), null);
    } catch (RefusedException e) {
      return new Reply(JSON.nullNode(), new Refusal(e.reason(), String.valueOf(e.getMessage())));
    }
  }
}
