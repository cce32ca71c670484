package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.nms.DeviceState;

/** An endpoint with a wired-in ID cannot be asked what it is. Slot s1 holds one. */
class FixedEndpointTest extends Scenario {
  private static final int ACK_IDS = 0x148;

  @ParameterizedTest
  @CsvSource({"plain, wired", "wired, plain", "switched, wired", "wired, switched"})
  void aNewManagerLeavesItAloneAmongOtherTypesOfBoard(String first, String second) {
    fit("[%s, %s]".formatted(first, second));
    twin.onWrite(write -> assertThat(twin.delivers("c0/s1/fpga", "c0/ctl1")).isTrue());

    primary().replaceManager();
    converge();

    assertThat(node("c0/s1/fpga")).isEqualTo(DeviceState.ONLINE);
    assertThat(sinceMark().routeChanges()).isZero();
    assertThat(sinceMark().portResets()).isZero();
  }

  @Test
  void aBoardThatTakesItsPlaceBetweenTwoLooksIsNoticed() {
    fit("[wired, plain]");

    twin.pull("c0/s1");
    twin.insert("c0/s1", "plain");
    converge();

    assertThat(node("c0/s1/ep0")).isEqualTo(DeviceState.ONLINE);
  }

  @Test
  void oneThatHasOnlyListenedOutlivesAResetOfItsSwitch() {
    fit("[wired, plain]");
    twin.setAckIds("c0/s1/fpga:0", 5, 0);
    twin.setAckIds(attachment(), 0, 5);

    twin.reset("c0/sw0");

    rig.await("one primary and its standby", rig::rolesAgreed);
    converge();
    assertThat(sinceMark().portResets()).isZero();
  }

  @Test
  void oneWhosePacketsAreRefusedAfterAResetOfItsSwitchIsResetOnce() {
    fit("wired");
    assertThat(ring()).isTrue();
    twin.reset("c0/sw0");
    rig.await("one primary and its standby", rig::rolesAgreed);
    rig.settle();
    assertThat(ring()).isFalse();

    converge();
    converge();

    assertThat(sinceMark().portResets()).isOne();
    assertThat(ring()).isTrue();
  }

  @Test
  void nothingIsResetWhereAnotherTypeOfBoardMayBe() {
    fit("[wired, plain]");
    twin.poke("c0/s1/fpga", ACK_IDS, twin.peek("c0/s1/fpga", ACK_IDS) ^ 7);
    assertThat(ring()).isFalse();

    rig.run(10_000);

    assertThat(sinceMark().portResets()).isZero();
  }

  /** Has the endpoint send a packet: the response to a doorbell. */
  private boolean ring() {
    return twin.adapter(primary().name().text()).ring(twin.endpoint("c0/s1/fpga").id(), 0);
  }

  private String attachment() {
    return twin.peer("c0/s1/fpga:0").orElseThrow().toString();
  }

  private void fit(String types) {
    build(Sites.ONE_SWITCH.replace("board: plain", "board: " + types));
    twin.pull("c0/s1");
    twin.insert("c0/s1", "wired");
    rig.startAll();
    referee.requireConverged();
    mark();
  }
}
