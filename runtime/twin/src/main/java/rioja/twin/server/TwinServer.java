package rioja.twin.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import rioja.twin.Adapter;
import rioja.twin.Twin;

/**
 * Lets processes on this machine act as a twin's controllers. A client's coming and going changes
 * nothing in the fabric. While the server runs, reach the twin only through {@link #call}.
 */
public final class TwinServer implements AutoCloseable {
  private static final int MOST_CLIENTS = 2048;

  /** Work that ends when its socket closes or its thread is interrupted. */
  interface Task {
    void run() throws IOException, InterruptedException;
  }

  private final Twin twin;
  private final Duration delay;
  private final int port;
  private final List<Connection> connections = new CopyOnWriteArrayList<>();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final List<Path> socketFiles = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  private TwinServer(Twin twin, Duration delay, int port) {
    this.twin = twin;
    this.delay = delay;
    this.port = port;
  }

  /** Serves on a free loopback port, without delay. */
  public static TwinServer start(Twin twin) throws IOException {
    return start(twin, 0, Duration.ZERO);
  }

  /**
   * Serves on loopback.
   *
   * @param port 0 for any that is free
   * @param delay how long each remote maintenance transaction is held; others go on meanwhile
   */
  public static TwinServer start(Twin twin, int port, Duration delay) throws IOException {
    ServerSocketChannel listener =
        bind(
            ServerSocketChannel.open(StandardProtocolFamily.INET),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    TwinServer server = new TwinServer(twin, delay, listener.socket().getLocalPort());
    server.spawn("twin-listener", () -> server.accept(listener));
    return server;
  }

  /** Serves on a Unix socket as well. The file must not exist, and is removed on closing. */
  public void listenAt(Path socket) throws IOException {
    ServerSocketChannel listener =
        bind(
            ServerSocketChannel.open(StandardProtocolFamily.UNIX),
            UnixDomainSocketAddress.of(socket));
    socketFiles.add(socket);
    spawn("twin-listener", () -> accept(listener));
  }

  private static ServerSocketChannel bind(ServerSocketChannel listener, SocketAddress address)
      throws IOException {
    try {
      return listener.bind(address, MOST_CLIENTS);
    } catch (IOException e) {
      listener.close();
      throw e;
    }
  }

  /** The loopback TCP port. */
  public int port() {
    return port;
  }

  /** Uses the twin from any thread, between two transactions. */
  public <T> T call(Function<Twin, T> work) {
    synchronized (twin) {
      return work.apply(twin);
    }
  }

  /** Like {@link #call}, with no result. */
  public void run(Consumer<Twin> work) {
    synchronized (twin) {
      work.accept(twin);
    }
  }

  /** Drops all clients, and waits for the server's threads to end. */
  @Override
  public void close() {
    closed = true;
    try {
      // A thread may start another as it ends.
      while (!threads.isEmpty()) {
        for (Thread thread : threads) {
          thread.interrupt();
          thread.join();
        }
      }
      for (Path socket : socketFiles) {
        Files.deleteIfExists(socket);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept(ServerSocketChannel listener) throws IOException {
    try (listener) {
      while (!closed) {
        SocketChannel client = listener.accept();
        if (connections.size() < MOST_CLIENTS) {
          Connection connection = new Connection(this, client);
          connections.add(connection);
          spawn("twin-client", () -> serve(client, connection));
        } else {
          client.close();
        }
      }
    }
  }

  private void serve(SocketChannel client, Connection connection)
      throws IOException, InterruptedException {
    try (client) {
      if (client.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
        client.setOption(StandardSocketOptions.TCP_NODELAY, true);
      }
      connection.serve();
    } finally {
      connections.remove(connection);
    }
  }

  /** A controller's adapter, whose events go from now on to each of its clients. */
  Optional<Adapter> adapter(String controller) {
    synchronized (twin) {
      if (!twin.controllers().contains(controller)) {
        return Optional.empty();
      }
      Adapter adapter = twin.adapter(controller);
      adapter.onEvent(() -> shareEvents(adapter));
      shareEvents(adapter);
      return Optional.of(adapter);
    }
  }

  private void shareEvents(Adapter adapter) {
    for (var next = adapter.nextEvent(); next.isPresent(); next = adapter.nextEvent()) {
      for (Connection connection : connections) {
        connection.offer(adapter, next.get());
      }
    }
  }

  /** Thread.sleep would round a delay of microseconds up to a millisecond. */
  void delayTransaction() {
    long end = System.nanoTime() + delay.toNanos();
    for (long left = delay.toNanos(); left > 0 && !closed; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  Thread spawn(String name, Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                task.run();
              } catch (IOException | InterruptedException ended) {
                // The client has gone, or the server is closing.
              } finally {
                threads.remove(Thread.currentThread());
              }
            },
            name);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
    return thread;
  }
}
