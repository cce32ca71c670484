package rioja.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;

class HeartbeatTest {
  private static final Report REPORT =
      new Report(Stance.PRIMARY, new Term(0x105), new Fitness(Fitness.Reach.BEYOND, true), 0);
  private static final Heartbeat BEAT = new Heartbeat(new DeviceName("c0/ctl0"), 7, 6, REPORT);

  /** Boards of different releases must understand each other. */
  private static final String FORMAT_ONE =
      "52494f48 01 0000000000000007 0000000000000006 0000000000000105 00000000 ba05 07 63302f63746c30";

  @Test
  void theDatagramKeepsItsFormat() {
    assertThat(BEAT.encode()).isEqualTo(datagram(FORMAT_ONE));
    assertThat(Heartbeat.decode(datagram(FORMAT_ONE))).contains(BEAT);
  }

  @Test
  void bytesThatALaterReleaseAppendsAreIgnored() {
    assertThat(Heartbeat.decode(datagram(FORMAT_ONE + "cafe"))).contains(BEAT);
  }

  @Test
  void aDatagramCutShortAnywhereIsDropped() {
    for (int length = 0; length < BEAT.encode().limit(); length++) {
      assertThat(Heartbeat.decode(BEAT.encode().limit(length))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4, 5, 13, 21, 29, 33, 35, 36})
  void aFieldOutOfBoundsDropsTheDatagram(int offset) {
    assertThat(Heartbeat.decode(BEAT.encode().put(offset, (byte) 0xFF))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0xFE, 0x105", "0x105, 0x105", "0x170, 0x105", "0, 5"})
  void aDoorbellsTermIsTheNearestToAKnownOne(long known, long meant) {
    assertThat(Report.fromDoorbell(REPORT.toDoorbell(), new Term(known)))
        .map(Report::term)
        .contains(new Term(meant));
  }

  @ParameterizedTest
  @ValueSource(strings = {"7400", "127.0.0.1", "127.0.0.1:70000", "two words:1"})
  void aWrongAddressNamesItsSetting(String listen) {
    assertThatThrownBy(() -> new HeartbeatSocket(listen, "", Optional.empty()))
        .hasMessageContainingAll("rioja.role: listen", listen);
  }

  @Test
  void aTimeoutMustOutlastThreeHeartbeats() {
    assertThatThrownBy(() -> new Timing(100, 299)).hasMessageContaining("three times");
  }

  private static ByteBuffer datagram(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  @Test
  void onlyAWholeDatagramUnderTheChassisKeyIsOpened() {
    HeartbeatSeal seal = new HeartbeatSeal(new byte[] {1});
    ByteBuffer content = ByteBuffer.wrap(new byte[] {7, 8, 9});
    ByteBuffer sealed = seal.close(content.duplicate());
    assertThat(seal.open(sealed)).hasValue(content);
    assertThat(new HeartbeatSeal(new byte[] {2}).open(sealed)).isEmpty();
    for (int i = 0; i < sealed.limit(); i++) {
      assertThat(seal.open(sealed.slice(0, i))).isEmpty();
      ByteBuffer altered = ByteBuffer.wrap(sealed.array().clone());
      assertThat(seal.open(altered.put(i, (byte) ~altered.get(i)))).isEmpty();
    }
  }

  @Test
  void withoutAKeyNothingBeyondLoopbackIsBound() {
    assertThatThrownBy(() -> new HeartbeatSocket("0.0.0.0:7400", "", Optional.empty()))
        .hasMessageContaining("set credentials");
  }
}
