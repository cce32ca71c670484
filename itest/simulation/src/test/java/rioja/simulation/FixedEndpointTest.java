package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.nms.DeviceState;

/** An endpoint with a wired-in ID cannot be asked what it is. Slot s1 holds one. */
class FixedEndpointTest extends Scenario {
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

  private void fit(String types) {
    build(Sites.ONE_SWITCH.replace("board: plain", "board: " + types));
    twin.pull("c0/s1");
    twin.insert("c0/s1", "wired");
    rig.startAll();
    referee.requireConverged();
    mark();
  }
}
