package rioja.lab.host;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;

/**
 * Ports for child processes, which stay theirs while they are dead. They lie below the range from
 * which Linux serves outgoing connections. To keep other labs off a TCP port its UDP namesake is
 * held, and the other way round, for each lab takes only numbers that are free in both.
 */
public final class Ports implements AutoCloseable {
  private static final int FIRST = 12_000;
  private static final int END = 32_000;
  private static final int ATTEMPTS = 200;

  private final Sockets held = new Sockets();
  private final IntSupplier candidates;

  private interface Binder {
    Closeable bind(int port) throws IOException;
  }

  public Ports() {
    this(() -> ThreadLocalRandom.current().nextInt(FIRST, END));
  }

  Ports(IntSupplier candidates) {
    this.candidates = candidates;
  }

  public int tcp() {
    return reserve(Ports::bindUdp, Ports::bindTcp);
  }

  public int udp() {
    return reserve(Ports::bindTcp, Ports::bindUdp);
  }

  @Override
  public void close() {
    held.close();
  }

  private int reserve(Binder namesake, Binder wanted) {
    IOException last = new BindException();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = candidates.getAsInt();
      try {
        hold(namesake.bind(port), wanted, port);
        return port;
      } catch (IOException taken) {
        last = taken;
      }
    }
    throw new LabException("found no free port on loopback: " + last.getMessage(), last);
  }

  private void hold(Closeable namesake, Binder wanted, int port) throws IOException {
    try {
      wanted.bind(port).close();
    } catch (IOException taken) {
      // The namesake may be just what whoever has this number is about to use.
      namesake.close();
      throw taken;
    }
    held.add(namesake);
  }

  private static Closeable bindUdp(int port) throws IOException {
    return new DatagramSocket(Loopback.address(port));
  }

  private static Closeable bindTcp(int port) throws IOException {
    return new ServerSocket(port, 1, Loopback.address(port).getAddress());
  }
}
