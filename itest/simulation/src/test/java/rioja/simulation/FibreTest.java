package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.nms.PortView.State;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RemoteRoutes;
import rioja.nms.Pace;
import rioja.role.Timing;
import rioja.twin.End;
import rioja.twin.PortState;
import rioja.twin.Twin;

/** How a chassis finds out what lies beyond its bridge ports, and when it lets data through. */
class FibreTest extends RegionScenario {
  private static final String PAIR = RegionSites.pair(16);
  private static final String NEAR = "c0/sw0:6";
  private static final String FAR = "c1/sw0:6";

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void aFibreIsIdentifiedWithNoWriteBeyondItAndStaysClosedWithoutACharter(int idBits) {
    build(RegionSites.pair(idBits));
    List<String> trespasses = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (!write.device().startsWith(write.sender().substring(0, 3))) {
            trespasses.add(write.toString());
          }
        });

    rig.startAll();
    converge();

    assertThat(port(NEAR).state()).isEqualTo(State.BRIDGE);
    assertThat(port(NEAR).peer()).hasToString(FAR);
    assertThat(port(FAR).peer()).hasToString(NEAR);
    assertThat(twin.port(NEAR).gate()).isNotEqualTo(PortState.Gate.OPEN);
    assertThat(trespasses).isEmpty();
    assertThat(alarms()).isEmpty();
  }

  @Test
  void aChassisThatStartsLaterIsIdentifiedWithoutASweep() {
    build(PAIR);
    rig.useSettings(Timing.DEFAULT, NO_SWEEPS);
    crew("c0").controllers().forEach(Controller::start);
    rig.settle();
    assertThat(alarm("unresponsive", NEAR)).contains(FAR, "no manager yet");

    crew("c1").controllers().forEach(Controller::start);

    rig.await("the far end to be identified", () -> port(NEAR).state() == State.BRIDGE);
  }

  @Test
  void crossedFibresAreNamedAtBothEndsAndNoCharterOpensThem() {
    build(RegionSites.of(16, false, 2, "[c0/sw0:6, c1/sw1:6]", "[c0/sw1:6, c1/sw0:6]"), PAIR);
    rig.startAll();

    accept("c0", task("c0", "sw0:6", "", "c1 > sw0:6"));
    converge();

    assertThat(alarm("unexpected", NEAR))
        .isEqualTo("the fibre at c0/sw0:6 should lead to c1/sw0:6, but leads to c1/sw1:6");
    assertThat(alarm("unexpected", FAR)).contains("c0/sw0:6, but leads to c0/sw1:6");
    assertThat(twin.port(NEAR).gate()).isNotEqualTo(PortState.Gate.OPEN);
    assertThat(alarm("cut-off", "c0")).endsWith("c1");
  }

  @Test
  void aCableThatTheSiteLacksIsNamedAndIsTakenOnceItIsDeclared() {
    build(PAIR, RegionSites.of(16, false, 2));
    rig.startAll();
    rig.settle();
    assertThat(alarm("unexpected", NEAR)).contains("no fibre at " + NEAR, FAR);

    rig.apply(PAIR);
    rig.settle();
    join();

    requireJoined();
    assertThat(alarms()).isEmpty();
  }

  @Test
  void aWorkingFibreThatIsPluggedInElsewherePassesNoData() {
    bringUpJoined(PAIR, NO_SWEEPS);

    twin.recable(NEAR, "c1/sw0:7");
    rig.run(500);

    assertThat(alarm("unexpected", NEAR)).endsWith("leads to c1/sw0:7");
    assertThat(twin.port(NEAR).gate()).isNotEqualTo(PortState.Gate.OPEN);
    assertThat(alarms()).contains("link-down " + FAR);
    requireJoined();
  }

  @ParameterizedTest
  @EnumSource(Twin.AckIds.class)
  void aFibreThatReturnsIsMendedFromBothEndsAndGetsItsRoutesBack(Twin.AckIds ackIds) {
    bringUpJoined(RegionSites.of(16, true, 2, "[c0/sw0:6, c1/sw1:7]"), NO_SWEEPS);
    Bridging before = bridging("c0");

    twin.cut(NEAR);
    rig.run(500);
    assertThat(alarms()).contains("link-down " + NEAR, "link-down c1/sw1:7", "cut-off c0");
    assertThat(bridging("c0").routes()).isEqualTo(RemoteRoutes.EMPTY);
    assertThat(twin.route("c0/s0/sw", 0, 0x0204)).isEqualTo(Twin.DROP);

    twin.mend(NEAR, ackIds);
    rig.run(500);

    requireJoined();
    assertThat(bridging("c0")).isEqualTo(before);
    assertThat(alarms()).isEmpty();
  }

  @Test
  void ackIdsThatDisagreeInBothDirectionsAreMended() {
    bringUpJoined(PAIR, NO_SWEEPS);
    twin.cut(NEAR);
    rig.run(100);
    twin.setAckIds(NEAR, 3, 9);
    twin.setAckIds(FAR, 17, 25);

    twin.mend(NEAR);

    rig.await("both ends", () -> port(NEAR).state() == State.UP && port(FAR).state() == State.UP);
    assertThat(twin.stats().portResets()).isZero();
  }

  @Test
  void aFibreReturnsEvenIfTheFarChassisHasNoManager() {
    bringUpJoined(PAIR, NO_SWEEPS);
    crew("c1").controllers().forEach(Controller::kill);
    twin.cut(NEAR);
    rig.run(100);

    twin.mend(NEAR);

    rig.await("the fibre to open", () -> port(NEAR).state() == State.UP);
    assertThat(twin.delivers("c1/s0/ep0", "c0/s0/ep0")).isTrue();
  }

  @Test
  void aFarChassisWithNoManagerKeepsItsFibresEvenAcrossATakeoverHere() {
    bringUpJoined(PAIR, Pace.DEFAULT);
    Map<List<String>, List<End.Pin>> before = referee.paths();

    crew("c1").controllers().forEach(Controller::kill);
    rig.run(5000);
    primary().replaceManager();
    rig.settle();

    assertThat(referee.paths()).isEqualTo(before);
    assertThat(port(NEAR).state()).isEqualTo(State.UP);
  }

  @Test
  void renumberingAChassisClosesNoFibreAndMovesTheRoutesToItsNewIds() {
    bringUpJoined(PAIR, Pace.DEFAULT);
    rig.check(() -> assertThat(twin.port(NEAR).gate()).isEqualTo(PortState.Gate.OPEN));
    int exit = twin.route("c0/s0/sw", 0, 0x0204);

    rig.apply(PAIR.replace("number: 2", "number: 9"));
    rig.run(5000);
    rig.settle();

    requireJoined();
    assertThat(twin.route("c0/s0/sw", 0, 0x0904)).isEqualTo(exit);
    assertThat(twin.route("c0/s0/sw", 0, 0x0204)).isEqualTo(Twin.DROP);
  }

  @Test
  void aRegionThatStartsLaterRaisesNoAlarmInItsNeighbour() {
    build(PAIR + "regions: {east: {chassis: [c0]}, west: {chassis: [c1]}}\n");
    rig.useSettings(Timing.DEFAULT, NO_SWEEPS);
    crew("c0").controllers().forEach(Controller::start);
    rig.settle();
    assertThat(alarms()).isEmpty();
    assertThat(port(NEAR).state()).isEqualTo(State.BRIDGE);
    assertThat(port(NEAR).detail()).contains("has identified itself");

    crew("c1").controllers().forEach(Controller::start);

    rig.await("the far end to be identified", () -> port(NEAR).state() == State.UP);
  }

  @Test
  void aFibreToAnotherRegionOpensButCarriesNothingWhateverTheCharterSays() {
    bringUp(PAIR + "regions: {east: {chassis: [c0]}, west: {chassis: [c1]}}\n");

    accept("c0", task("c0", "sw0:6", "", "c1 > sw0:6"));

    assertThat(twin.port(NEAR).carriesData()).isTrue();
    assertThat(referee.paths().keySet())
        .isNotEmpty()
        .allMatch(pair -> pair.get(0).startsWith("c0/") == pair.get(1).startsWith("c0/"));
  }
}
