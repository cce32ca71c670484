package rioja.lab.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Passes connections on to a service, for as long as the stations at both ends are joined. */
final class TcpRelay {
  private static final int CHUNK = 16 * 1024;

  private final Ethernet ethernet;
  private final Sockets sockets;
  private final Ethernet.Service service;
  private final Function<String, Optional<String>> caller;

  TcpRelay(
      Ethernet ethernet,
      Sockets sockets,
      Ethernet.Service service,
      Function<String, Optional<String>> caller) {
    this.ethernet = ethernet;
    this.sockets = sockets;
    this.service = service;
    this.caller = caller;
  }

  /** Starts to listen, and returns the port. */
  int start() {
    try {
      ServerSocket listener = sockets.add(new ServerSocket());
      listener.bind(Loopback.address(0));
      Loopback.daemon("relay-" + service.station(), () -> accept(listener)).start();
      return listener.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept(ServerSocket listener) {
    try {
      while (true) {
        Connection connection = new Connection(sockets.add(listener.accept()));
        Loopback.daemon("relay-in", connection::run).start();
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final class Connection {
    private final Socket near;
    private final Socket far = sockets.add(new Socket());
    private final List<String> stations = new CopyOnWriteArrayList<>(List.of(service.station()));

    Connection(Socket near) {
      this.near = near;
    }

    void run() {
      recognise("");
      ethernet.stationAt(near.getInetAddress()).ifPresent(stations::add);
      if (ethernet.joins(stations) && dial()) {
        Loopback.daemon("relay-out", () -> pump(far, near)).start();
        pump(near, far);
      } else {
        hangUp();
      }
    }

    private boolean dial() {
      try {
        far.connect(new InetSocketAddress(service.host(), service.port()));
        far.setTcpNoDelay(true);
        near.setTcpNoDelay(true);
        return true;
      } catch (IOException notListening) {
        return false;
      }
    }

    private void pump(Socket from, Socket to) {
      byte[] chunk = new byte[CHUNK];
      try {
        int length;
        while ((length = read(from, chunk)) >= 0) {
          if (stations.size() == 1 && from.equals(near)) {
            recognise(new String(chunk, 0, length, StandardCharsets.ISO_8859_1));
          }
          ethernet.awaitJoined(stations);
          to.getOutputStream().write(chunk, 0, length);
        }
        // Not even the end of a connection crosses a pulled cable.
        ethernet.awaitJoined(stations);
        hangUp();
      } catch (IOException | InterruptedException broken) {
        hangUp();
      }
    }

    private void recognise(String sent) {
      caller.apply(sent).ifPresent(stations::add);
    }

    private void hangUp() {
      sockets.drop(near);
      sockets.drop(far);
    }
  }

  private static int read(Socket socket, byte[] chunk) {
    try {
      return socket.getInputStream().read(chunk);
    } catch (IOException reset) {
      return -1;
    }
  }
}
