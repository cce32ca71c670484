package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.twin.Bench.A;
import static rioja.twin.Bench.B;
import static rioja.twin.Bench.ENABLES;
import static rioja.twin.Bench.HOST;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.twin.Transfer.Outcome;

/** {@code c0/ctl0 - 1 [c0/a] 3 - 7 [c0/b] 2 - c0/ctl1}, at 4x 2.5 Gbaud: one byte a nanosecond. */
class TransferTest {
  private static final String PEER = "c0/ctl1";
  private static final int HOST_ID = 0x0101;
  private static final int PEER_ID = 0x0102;

  private final Twin twin = chain();
  private final Window window = twin.adapter(PEER).openWindow(Window.MOST_BYTES).orElseThrow();

  private static Twin chain() {
    Twin twin =
        new Twin(
            Blueprint.withIdBits(16)
                .chip(A, SwitchModel.CPS_1848)
                .chip(B, SwitchModel.CPS_1848)
                .controller(HOST, "c0/a:1")
                .link("c0/a:3", "c0/b:7")
                .controller(PEER, "c0/b:2")
                .build());
    trainAll(twin, Training.of(4, 2.5));
    for (String controller : List.of(HOST, PEER)) {
      twin.poke(controller, Bench.BASE_ID, controller.equals(HOST) ? HOST_ID : PEER_ID);
      twin.poke(controller, Bench.GENERAL_CONTROL, Bench.MASTER);
    }
    Stream.of("c0/ctl0:0", "c0/a:1", "c0/a:3", "c0/b:7", "c0/b:2", "c0/ctl1:0")
        .forEach(port -> setControl(twin, port, ENABLES));
    twin.setRoute(A, Twin.ALL_PORTS, HOST_ID, 1);
    twin.setRoute(B, Twin.ALL_PORTS, HOST_ID, 7);
    twin.setRoute(A, Twin.ALL_PORTS, PEER_ID, 3);
    twin.setRoute(B, Twin.ALL_PORTS, PEER_ID, 2);
    return twin;
  }

  /**
   * Each time is the request's bytes on the wire, 200 ns for two switches, the response's bytes and
   * 200 ns more. A full packet has 272 bytes, one of 8 has 24, and a response 12.
   */
  @ParameterizedTest
  @CsvSource({
    "4, 2.5, 1, 452", // 24 + 8, and 12 + 8
    "4, 2.5, 256, 700", // 272 + 8
    "4, 2.5, 4194304, 4522408", // 16384 * (272 + 4) + 4
    "1, 2.5, 256, 1600", // four nanoseconds a byte
    "2, 5, 512, 996" // symbols of 8 bytes: 2 * (272 + 8) + 8, and 12 + 16
  })
  void dataArrivesWholeInTheTimeOfTheLinkModel(int lanes, double gbaud, int bytes, long nanos) {
    trainAll(twin, Training.of(lanes, gbaud));
    Transfer transfer = write(pattern(bytes));

    assertThat(transfer.outcome()).isEqualTo(Outcome.ACKNOWLEDGED);
    assertThat(window.read(0, bytes)).isEqualTo(pattern(bytes));
    assertThat(transfer.nanos()).isEqualTo(nanos);
    assertThat(twin.stats().maintenance()).isZero();
  }

  @Test
  void theSlowestLinkSetsThePace() {
    twin.train("c0/a:3", Training.of(1, 2.5));
    assertThat(write(pattern(25_600)).nanos()).isEqualTo(4 * (100 * 276 + 4 + 20) + 400);
  }

  static Stream<Named<Consumer<Twin>>> obstacles() {
    return Stream.of(
        Named.of("no route", twin -> twin.setRoute(B, 7, PEER_ID, Twin.DROP)),
        Named.of("a loop", twin -> twin.setRoute(B, 7, PEER_ID, 7)),
        Named.of("no enables", twin -> setControl(twin, "c0/b:7", 0)),
        Named.of("a lockout", twin -> setControl(twin, "c0/b:2", ENABLES | Bench.LOCKOUT)),
        Named.of("wrong ackIDs", twin -> twin.setAckIds("c0/b:7", 9, 0)),
        Named.of("a cut", twin -> twin.cut("c0/a:3")),
        Named.of("a silent receiver", twin -> twin.setSilent(PEER, true)),
        Named.of("no Master enable", twin -> twin.poke(HOST, Bench.GENERAL_CONTROL, 0)));
  }

  @ParameterizedTest
  @MethodSource("obstacles")
  void nothingArrivesPast(Consumer<Twin> obstacle) {
    obstacle.accept(twin);
    assertThat(write(pattern(512)).outcome()).isEqualTo(Outcome.NO_RESPONSE);
    assertThat(window.read(0, 512)).containsOnly(0);
  }

  @Test
  void withoutAReturnRouteDataLandsButLooksLost() {
    twin.setRoute(A, 3, HOST_ID, Twin.DROP);
    assertThat(write(pattern(512)).outcome()).isEqualTo(Outcome.NO_RESPONSE);
    assertThat(window.read(0, 512)).isEqualTo(pattern(512));
  }

  @Test
  void theSenderNeverHearsOfPacketsLostInTheMiddle() {
    byte[] data = pattern(768);
    Transfer transfer = twin.adapter(HOST).transfer(PEER_ID, window.address(), data.length);
    transfer.send(ByteBuffer.wrap(data, 0, 256));
    twin.cut("c0/a:3");
    transfer.send(ByteBuffer.wrap(data, 256, 256));
    twin.mend("c0/a:3");
    transfer.send(ByteBuffer.wrap(data, 512, 256));

    Arrays.fill(data, 256, 512, (byte) 0);
    assertThat(transfer.outcome()).isEqualTo(Outcome.ACKNOWLEDGED);
    assertThat(window.read(0, data.length)).isEqualTo(data);
  }

  @Test
  void eachPacketTakesAnAckId() {
    write(pattern(5 * 256));
    assertThat(twin.port("c0/a:3").outboundAckId()).isEqualTo(5);
    assertThat(twin.port("c0/a:3").inboundAckId()).isEqualTo(1);
  }

  @Test
  void aWriteOutsideEveryWindowIsRefused() {
    Transfer overhanging =
        twin.adapter(HOST).transfer(PEER_ID, window.address() + Window.MOST_BYTES - 4, 8);
    assertThat(overhanging.send(ByteBuffer.allocate(8)).outcome()).isEqualTo(Outcome.REFUSED);

    window.close();
    assertThat(write(pattern(8)).outcome()).isEqualTo(Outcome.REFUSED);
  }

  @Test
  void anEndpointHasEightWindowsAndARebootClosesThem() {
    Adapter peer = twin.adapter(PEER);
    for (int open = 1; open < 8; open++) {
      assertThat(peer.openWindow(1)).isPresent();
    }
    assertThat(peer.openWindow(1)).isEmpty();

    twin.reset(PEER);
    assertThat(peer.openWindow(1)).isPresent();
    assertThatThrownBy(() -> peer.openWindow(0)).hasMessageContaining("0 bytes");
  }

  private Transfer write(byte[] data) {
    return twin.adapter(HOST)
        .transfer(PEER_ID, window.address(), data.length)
        .send(ByteBuffer.wrap(data));
  }

  private static byte[] pattern(int bytes) {
    byte[] data = new byte[bytes];
    new Random(bytes).nextBytes(data);
    return data;
  }

  private static void trainAll(Twin twin, Training training) {
    Stream.of("c0/a:1", "c0/a:3", "c0/b:2").forEach(port -> twin.train(port, training));
  }

  private static void setControl(Twin twin, String port, int value) {
    End.Pin pin = End.Pin.parse(port);
    twin.poke(pin.device(), 0x15C + 0x20 * pin.port(), value);
  }
}
