package rioja.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import rioja.lab.host.Loopback;
import rioja.store.StoreSettings;

/** Stands between a store and etcd, and breaks a connection at a chosen message. */
final class CuttingProxy implements AutoCloseable {
  /** What to do to a connection before a message passes. */
  interface Mishap {
    void strike(Link link) throws IOException;
  }

  private record Trap(boolean onRequest, String text, AtomicInteger left, Mishap mishap) {}

  private final ServerSocket listener = new ServerSocket();
  private final List<Closeable> sockets = new CopyOnWriteArrayList<>(List.of(listener));
  private final List<Trap> traps = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  CuttingProxy(int target) throws IOException {
    listener.bind(Loopback.address(0));
    threads.submit(
        () -> {
          while (true) {
            Link link = new Link(listener.accept(), new Socket(Loopback.HOST, target));
            threads.submit(() -> link.pump(true));
            threads.submit(() -> link.pump(false));
          }
        });
  }

  StoreSettings settings() {
    return new StoreSettings(List.of(Loopback.url(listener.getLocalPort())), "", "");
  }

  /** Strikes at the nth request that contains a text. */
  void atRequest(int nth, String text, Mishap mishap) {
    traps.add(new Trap(true, text, new AtomicInteger(nth), mishap));
  }

  void atReply(String text, Mishap mishap) {
    traps.add(new Trap(false, text, new AtomicInteger(1), mishap));
  }

  boolean allStruck() {
    return traps.stream().allMatch(trap -> trap.left().get() <= 0);
  }

  void refuseConnections() throws IOException {
    listener.close();
  }

  @Override
  public void close() throws IOException {
    for (Closeable socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }

  /** One connection. */
  final class Link {
    private final Socket client;
    private final Socket server;
    private volatile boolean deaf;
    private volatile boolean holding;
    private volatile byte[] held = {};

    Link(Socket client, Socket server) throws IOException {
      this.client = client;
      this.server = server;
      for (Socket socket : List.of(client, server)) {
        socket.setTcpNoDelay(true);
        sockets.add(socket);
      }
    }

    void loseReplies() {
      deaf = true;
    }

    /** Keeps this request back, and lets nothing else through. */
    void holdRequest() {
      deaf = true;
      holding = true;
    }

    void deliverLate() throws IOException {
      server.getOutputStream().write(held);
    }

    void cut() throws IOException {
      client.close();
      server.close();
    }

    private Void pump(boolean requests) throws IOException {
      byte[] buffer = new byte[64 * 1024];
      InputStream in = (requests ? client : server).getInputStream();
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        byte[] message = Arrays.copyOf(buffer, length);
        spring(requests, new String(message, ISO_8859_1));
        if (requests && holding) {
          held = held.length == 0 ? message : held;
        } else if (requests || !deaf) {
          (requests ? server : client).getOutputStream().write(message);
        }
      }
      if (!holding) {
        cut();
      }
      return null;
    }

    private void spring(boolean request, String message) throws IOException {
      for (Trap trap : traps) {
        if (trap.onRequest() == request
            && message.contains(trap.text())
            && trap.left().decrementAndGet() == 0) {
          trap.mishap().strike(this);
        }
      }
    }
  }
}
