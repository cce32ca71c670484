package rioja.twin.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.twin.Blueprint;
import rioja.twin.Event;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;

/** Speaks the frames byte by byte, as the kernel rig's module does. */
@Timeout(60)
class TwinServerTest {
  private final List<SocketChannel> clients = new ArrayList<>();
  private TwinServer server;

  @BeforeEach
  void start() throws IOException {
    server = TwinServer.start(twin());
  }

  private static Twin twin() {
    return new Twin(
        Blueprint.withIdBits(8)
            .chip("sw", SwitchModel.CPS_1848)
            .controller("host", "sw:1")
            .controller("other", "sw:2")
            .build());
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    for (SocketChannel client : clients) {
      client.close();
    }
  }

  private SocketChannel connect() throws IOException {
    clients.add(
        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port())));
    return clients.get(clients.size() - 1);
  }

  private static ByteBuffer frame(int op, int offset, int value, String data) {
    return ByteBuffer.allocate(32)
        .put(0, (byte) op)
        .putShort(2, (short) 0x1234)
        .putInt(8, offset)
        .putInt(12, value)
        .put(16, data.getBytes(StandardCharsets.US_ASCII));
  }

  private static ByteBuffer ask(SocketChannel client, ByteBuffer request) throws IOException {
    client.write(request);
    return Frame.readBytes(client, 32);
  }

  private SocketChannel open(String name) throws IOException {
    SocketChannel client = connect();
    client.write(frame(6, 0, name.length(), ""));
    assertThat(ask(client, StandardCharsets.US_ASCII.encode(name)).getInt(12)).isEqualTo(8);
    return client;
  }

  @Test
  void aClientOnAUnixSocketAttachesReadsAndIsSentPortWrites(@TempDir Path folder)
      throws IOException {
    Path socket = folder.resolve("twin.sock");
    server.listenAt(socket);
    try (SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      assertThat(ask(client, frame(1, 0, 0, "host")).getInt(0)).isEqualTo(0x8100_1234);
      assertThat(ask(client, frame(4, 0, 0, "")).getInt(0))
          .as("no response")
          .isEqualTo(0x8401_1234);
      ask(client, frame(3, 0x13C, 0x4000_0000, ""));
      assertThat(ask(client, frame(4, 0, 0, "")).getInt(12)).isEqualTo(0x0374_0038);

      server.run(twin -> twin.inject("host", new Event.PortWrite(1, 2, 3, 4)));

      ByteBuffer event = Frame.readBytes(client, 32);
      assertThat(event.get(0)).isEqualTo((byte) 0x40);
      assertThat(IntStream.of(16, 20, 24, 28).map(event::getInt)).containsExactly(1, 2, 3, 4);
    }
    server.close();
    assertThat(socket).doesNotExist();
  }

  @Test
  void badRequestsAreRefusedAndTheConnectionGoesOn() throws IOException {
    SocketChannel client = connect();
    List<ByteBuffer> requests =
        List.of(
            frame(2, 0, 0, ""),
            frame(1, 0, 0, "sw"),
            frame(1, 0, 0, "host"),
            frame(2, 2, 0, ""),
            frame(2, 0x100_0000, 0, ""),
            frame(99, 0, 0, ""),
            frame(2, 0, 0, ""));
    List<Integer> statuses = new ArrayList<>();
    for (ByteBuffer request : requests) {
      statuses.add((int) ask(client, request).get(1));
    }

    assertThat(statuses).containsExactly(2, 2, 0, 2, 2, 2, 0);
  }

  @Test
  void aDelayHoldsOnlyRemoteTransactions() throws IOException {
    server.close();
    server = TwinServer.start(twin(), 0, Duration.ofHours(1));
    SocketChannel delayed = open("host");
    ask(delayed, frame(3, 0x13C, 0x4000_0000, ""));

    delayed.write(frame(4, 0, 0, ""));

    assertThat(ask(open("other"), frame(2, 0, 0, "")).get(1)).isZero();
    delayed.configureBlocking(false);
    assertThat(delayed.read(ByteBuffer.allocate(32))).isZero();
  }

  @Test
  void anEndlessNameEndsOnlyItsOwnConnection() throws IOException {
    SocketChannel bystander = open("host");

    assertThatThrownBy(() -> ask(connect(), frame(6, 0, Integer.MAX_VALUE, "")))
        .isInstanceOf(IOException.class);
    assertThat(ask(bystander, frame(2, 0, 0, "")).get(1)).isZero();
  }

  @Test
  void aClientThatDoesNotAskKeepsTheFirstFourteenEvents() throws IOException {
    SocketChannel client = open("host");
    IntStream.range(0, 30)
        .forEach(n -> server.run(twin -> twin.inject("host", new Event.Doorbell(1, n))));

    for (int n = 0; n < 14; n++) {
      assertThat(ask(client, frame(8, 0, 0, "")).getInt(12)).isEqualTo(n);
    }
    server.run(twin -> twin.inject("host", new Event.Doorbell(1, 99)));
    assertThat(ask(client, frame(8, 0, 0, "")).getInt(12)).isEqualTo(99);
  }

  @Test
  void aClientThatStopsReadingHoldsUpNobody() throws IOException {
    SocketChannel frozen = connect();
    ask(frozen, frame(1, 0, 0, "host"));
    frozen.configureBlocking(false);
    ByteBuffer requests = ByteBuffer.allocate(32 * 4096);
    IntStream.range(0, 4096).forEach(n -> requests.put(frame(2, 0, 0, "")));
    await()
        .atMost(Duration.ofSeconds(50))
        .pollInterval(Duration.ofMillis(1))
        .until(() -> frozen.write(requests.hasRemaining() ? requests : requests.rewind()) == 0);

    IntStream.range(0, 100)
        .forEach(n -> server.run(twin -> twin.inject("host", new Event.PortWrite(n, 0, 0, 0))));

    assertThat(ask(open("other"), frame(2, 0, 0, "")).get(1)).isZero();
  }
}
