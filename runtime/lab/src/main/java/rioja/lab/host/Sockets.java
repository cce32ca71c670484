package rioja.lab.host;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sockets that are closed together. One that is added afterwards is closed at once. */
final class Sockets implements AutoCloseable {
  private final Set<Closeable> open = new HashSet<>();
  private boolean closed;

  synchronized <T extends Closeable> T add(T socket) {
    open.add(socket);
    if (closed) {
      drop(socket);
    }
    return socket;
  }

  synchronized void drop(Closeable socket) {
    open.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(open).forEach(this::drop);
  }
}
