package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.PortRef;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.Csr;
import rioja.nms.Pace;
import rioja.twin.Losses;
import rioja.twin.PortState;

/** A board that misbehaves must cost only its own traffic. */
class FaultyBoardTest extends Scenario {
  @ParameterizedTest(name = "{2}")
  @CsvSource({
    "c0/s3/sw, 0x6C, its tag",
    "c0/s3/sw, 0xE00004, a route",
    "c0/s3/sw, 0x1028, the target of its port-writes",
    "c0/s3/ep1, 0x13C, an endpoint's enables"
  })
  void oneThatForgetsAWriteIsShutOutWhileRepairGoesOn(String device, int offset, String what) {
    bringUp(Sites.example("dual-star"));
    twin.pull("c0/s3");
    converge();
    twin.losses()
        .loseNext(
            Integer.MAX_VALUE,
            Losses.Loss.SILENT_WRITE,
            access -> access.device().equals(device) && access.offset() == offset);

    twin.insert("c0/s3");
    twin.cut("c0/sw0:7");
    rig.settle();

    assertThat(twin.port("c0/sw0:7").gate()).isEqualTo(PortState.Gate.LOCKED);
    assertThat(twin.delivers("c0/ctl0", "c0/s7/ep0")).isTrue();
    assertThat(primary().alarms())
        .as(what)
        .anyMatch(alarm -> alarm.kind().equals("quarantined") && alarm.message().contains("faulty"))
        .noneMatch(alarm -> alarm.kind().equals("fabric-unmanaged"));

    twin.losses().clear();
    rig.run(30_000);
    converge();
  }

  @Test
  void aSwitchThatForgetsTheWayToADeviceDoesNotGetThatDeviceShutOut() {
    bringUp(Sites.ONE_SWITCH.replace("CPS-1848", "standard"));
    twin.pull("c0/s0");
    converge();
    twin.losses()
        .loseNext(
            Integer.MAX_VALUE,
            Losses.Loss.SILENT_WRITE,
            access -> access.offset() == Csr.ROUTE_ID_SELECT);

    twin.insert("c0/s0");
    rig.run(1000);
    assertThat(alarms()).contains("fabric-unmanaged c0");
    twin.losses().clear();
    rig.run(1000);

    referee.requireConverged();
    assertThat(events()).noneMatch(event -> event.startsWith("link-quarantined"));
  }

  @Test
  void aShortBurstOfLostSelectionsDoesNotMakeABoardFaulty() {
    bringUp(
        Sites.of(
                """
                switches: {sw0: {chip: CPS-1848, ports: 0..7}}
                controllers: {ctl0: 0x00}
                slots: {s0: {board: switched, base: 0x10}}
                links: [[sw0:0, ctl0], [sw0:1, s0/a]]
                """)
            .replace("CPS-1616", "standard"));
    twin.pull("c0/s0");
    converge();
    twin.losses()
        .loseNext(
            8,
            Losses.Loss.SILENT_WRITE,
            access -> access.device().equals("c0/s0/sw") && access.offset() == Csr.ROUTE_ID_SELECT);

    twin.insert("c0/s0");

    converge();
  }

  @Test
  void aSwitchThatFallsSilentIsBackWithinASweepOfAnswering() {
    bringUp(Sites.CHAIN);
    long sweep = Pace.DEFAULT.sweepMillis();

    twin.setSilent("c0/sw1", true);
    rig.run(10 * sweep);
    assertThat(alarms()).containsExactly("unresponsive c0/sw0:3");
    assertThat(sinceMark().portResets()).isLessThanOrEqualTo(11);

    twin.setSilent("c0/sw1", false);
    rig.run(sweep + 100);
    referee.requireConverged();
  }

  @Test
  void aStandbyThatMissedAReleaseDoesNotShutThePortAgain() {
    bringUp(Sites.TRIANGLE);
    for (int flap = 0; flap < 20; flap++) {
      twin.cut("c0/sw1:1");
      twin.mend("c0/sw1:1");
      rig.run(10);
    }
    rig.run(1000);
    assertThat(port("c0/sw1:1").state()).isEqualTo(PortView.State.QUARANTINED);
    standby().setIsolated(true);
    primary().manager().release(PortRef.parse("c0/sw1:1"));
    converge();
    twin.onWrite(write -> assertThat(twin.port("c0/sw1:1").carriesData()).isTrue());

    primary().kill();
    converge();

    assertThat(port("c0/sw1:1").state()).isEqualTo(PortView.State.UP);
  }

  @Test
  void aBoardThatIsSilentAtFirstOrAtLastStillComesAndGoesOnce() {
    bringUp(Sites.ONE_SWITCH);
    twin.pull("c0/s0");
    converge();

    twin.insert("c0/s0");
    twin.setSilent("c0/s0/ep0", true);
    rig.run(100);
    assertThat(node("c0/s0/ep0")).isEqualTo(DeviceState.UNRESPONSIVE);
    twin.setSilent("c0/s0/ep0", false);
    converge();
    twin.setSilent("c0/s0/ep0", true);
    rig.settle();
    assertThat(node("c0/s0/ep0")).isEqualTo(DeviceState.UNRESPONSIVE);
    twin.pull("c0/s0");
    converge();

    assertThat(events())
        .filteredOn(event -> event.startsWith("board-"))
        .containsExactly("board-removed c0/s0", "board-inserted c0/s0", "board-removed c0/s0");
  }

  @Test
  void aBoardThatIsOnlyShutOutIsNotAnnouncedAsGone() {
    bringUp(Sites.CHAIN);

    twin.cut("c0/sw0:3");
    converge();
    assertThat(node("c0/s1/ep0")).isEqualTo(DeviceState.UNREACHABLE);
    twin.mend("c0/sw0:3");
    converge();

    assertThat(events()).contains("node-online c0/s1/ep0").noneMatch(e -> e.startsWith("board-"));
  }
}
