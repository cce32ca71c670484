package rioja.role;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The UDP side of the heartbeats. Only {@link #wake} may be called from another thread. */
final class HeartbeatSocket implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(HeartbeatSocket.class);

  /**
   * More than a socket buffer holds, and few enough that a flood cannot stop this board's beats.
   */
  private static final int MOST_PER_DRAIN = 1024;

  private final Optional<InetSocketAddress> peer;
  private final Optional<HeartbeatSeal> seal;
  private final Selector selector;
  private final DatagramChannel channel;
  private final ByteBuffer datagram =
      ByteBuffer.allocate(Heartbeat.MOST_BYTES + HeartbeatSeal.BYTES);
  private boolean failing;

  /** Takes two {@code host:port} settings. Either may be empty, as on a lone controller. */
  HeartbeatSocket(String listen, String peer, Optional<HeartbeatSeal> seal) throws IOException {
    this.seal = seal;
    Optional<InetSocketAddress> local = address("listen", listen);
    this.peer = address("peer", peer);
    if (local.isEmpty() && this.peer.isPresent()) {
      throw new IllegalArgumentException("rioja.role: peer is set, so listen must be set too");
    }
    if (seal.isEmpty() && local.filter(at -> !at.getAddress().isLoopbackAddress()).isPresent()) {
      throw new IllegalArgumentException(
          "rioja.role: to listen on " + listen + ", set credentials in rioja.board");
    }
    selector = Selector.open();
    channel = DatagramChannel.open();
    try {
      channel.configureBlocking(false);
      if (local.isPresent()) {
        channel.bind(local.get()).register(selector, SelectionKey.OP_READ);
      }
    } catch (IOException failure) {
      close();
      throw new IOException("rioja.role: cannot listen on " + listen, failure);
    }
  }

  private static Optional<InetSocketAddress> address(String key, String text) {
    if (text.isEmpty()) {
      return Optional.empty();
    }
    String advice = "rioja.role: %s must be a known host and a port, not '%s'".formatted(key, text);
    InetSocketAddress address;
    try {
      URI uri = URI.create("udp://" + text);
      address = new InetSocketAddress(uri.getHost(), uri.getPort());
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException(advice, malformed);
    }
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(advice);
    }
    return Optional.of(address);
  }

  void send(Heartbeat heartbeat) {
    try {
      if (peer.isPresent()) {
        ByteBuffer content = heartbeat.encode();
        channel.send(seal.map(key -> key.close(content)).orElse(content), peer.get());
      }
      failing = false;
    } catch (IOException failure) {
      if (!failing) {
        LOG.warn("Cannot send heartbeats to {}: {}", peer.orElseThrow(), failure.toString());
      }
      failing = true;
    }
  }

  /** Hands over the genuine heartbeats that are waiting. */
  void drain(Consumer<Heartbeat> receiver) throws IOException {
    if (selector.keys().isEmpty()) {
      return;
    }
    for (int n = 0; n < MOST_PER_DRAIN && channel.receive(datagram.clear()) != null; n++) {
      datagram.flip();
      seal.map(key -> key.open(datagram))
          .orElse(Optional.of(datagram))
          .flatMap(Heartbeat::decode)
          .ifPresent(receiver);
    }
  }

  /** Waits for a datagram or for {@link #wake}, at most this long. */
  void await(long millis) throws IOException {
    if (millis > 0) {
      selector.select(millis);
      selector.selectedKeys().clear();
    }
  }

  void wake() {
    selector.wakeup();
  }

  @Override
  public void close() throws IOException {
    selector.close();
    channel.close();
  }
}
