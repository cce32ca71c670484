package rioja.http;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Bounds the connections that have no request under way, in number and in time. Jetty's idle
 * timeout starts again with every byte, and so never ends a handshake or a head that trickles in,
 * or the rest of a body that has had its answer.
 */
final class Lobby extends Handler.Wrapper implements Connection.Listener {
  private final Scheduler scheduler;
  private final Duration patience;
  private final int seats;

  /** Each with the task that will close it; the one that has waited longest comes first. */
  private final Map<Connection, Scheduler.Task> waiting = new LinkedHashMap<>();

  private Lobby(Handler next, Scheduler scheduler, Duration patience, int seats) {
    setHandler(new UnreadBodies(next, answered -> enter(connectionOf(answered))));
    this.scheduler = scheduler;
    this.patience = patience;
    this.seats = seats;
  }

  /** Goes before the handler of a server that has not started yet. */
  static void install(Server server, Duration patience, int seats) {
    Lobby lobby = new Lobby(server.getHandler(), server.getScheduler(), patience, seats);
    server.setHandler(lobby);
    Stream.of(server.getConnectors()).forEach(connector -> connector.addEventListener(lobby));
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Connection connection = connectionOf(request);
    leave(connection);
    Request.addCompletionListener(request, failure -> enter(connection));
    return super.handle(request, response, callback);
  }

  /** A socket with TLS has two connections, of which the one that speaks HTTP stands for both. */
  @Override
  public void onOpened(Connection connection) {
    if (connection instanceof ConnectionMetaData) {
      enter(connection);
    }
  }

  @Override
  public void onClosed(Connection connection) {
    leave(connection);
  }

  private static Connection connectionOf(Request request) {
    return request.getConnectionMetaData().getConnection();
  }

  private void enter(Connection connection) {
    if (connection.getEndPoint().isOpen()) {
      seat(connection).ifPresent(this::dismiss);
    }
  }

  /** Gives the connection that has to make room, if one has to. */
  private synchronized Optional<Connection> seat(Connection connection) {
    leave(connection);
    waiting.put(connection, scheduler.schedule(() -> dismiss(connection), patience));
    return waiting.size() > seats ? waiting.keySet().stream().findFirst() : Optional.empty();
  }

  private void dismiss(Connection connection) {
    if (leave(connection)) {
      connection.getEndPoint().close();
    }
  }

  /** Says whether it was waiting. */
  private synchronized boolean leave(Connection connection) {
    Scheduler.Task closing = waiting.remove(connection);
    if (closing != null) {
      closing.cancel();
    }
    return closing != null;
  }
}
