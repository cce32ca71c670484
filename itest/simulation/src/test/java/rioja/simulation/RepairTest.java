package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.nms.SlotView;
import rioja.fabric.registers.Csr;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;
import rioja.nms.Pace;
import rioja.twin.End;
import rioja.twin.Losses;
import rioja.twin.PortState;
import rioja.twin.Training;
import rioja.twin.Twin;

class RepairTest extends Scenario {
  static Stream<String> trunks() {
    return Stream.of(0, 1, 5, 11, 12, 13).flatMap(n -> Stream.of("c0/sw0:" + n, "c0/sw1:" + n));
  }

  @ParameterizedTest
  @MethodSource("trunks")
  void aCutInTheDualStarIsCheapAndMovesNoIntactPair(String cut) {
    bringUp(Sites.example("dual-star"), NO_SWEEPS);
    var intact = referee.paths();
    List<End.Pin> ends = List.of(End.Pin.parse(cut), twin.peer(cut).orElseThrow());
    intact.values().removeIf(path -> !Collections.disjoint(path, ends));
    long before = primary().transactions().change();

    twin.cut(cut);
    rig.run(100);

    referee.requireConverged();
    assertThat(primary().transactions().change() - before).isLessThanOrEqualTo(300);
    assertThat(referee.paths()).containsAllEntriesOf(intact);
    assertThat(twin.port(cut).gate()).isEqualTo(PortState.Gate.LOCKED);

    mark();
    twin.mend(cut, Twin.AckIds.OUT_OF_STEP);
    rig.run(100);
    assertThat(twin.port(cut).carriesData()).isTrue();
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void anIdleChassisIsWrittenNothingButTheProbesEntry() {
    bringUp(Sites.example("dual-star"));
    int probeEntry = 0xE0_0400 + 4 * 0xFF;
    int events = events().size();
    twin.onWrite(write -> assertThat(write.offset()).isEqualTo(probeEntry));

    rig.run(60_000);

    assertThat(primary().transactions().sweep()).isPositive();
    assertThat(events()).hasSize(events);
  }

  @Test
  void aPulledBoardLosesItsRoutesAndNobodyElseMoves() {
    bringUp(Sites.example("dual-star"), NO_SWEEPS);
    var others = referee.paths();
    others.keySet().removeIf(pair -> pair.toString().contains("c0/s3/"));

    twin.pull("c0/s3");
    rig.run(100);
    assertThat(referee.paths()).isEqualTo(others);
    assertThat(twin.route("c0/s0/sw", 0, 0x0128)).isEqualTo(Twin.DROP);
    assertThat(node("c0/s3/ep0")).isEqualTo(DeviceState.ABSENT);
    assertThat(alarms()).isEmpty();

    twin.insert("c0/s3");
    rig.run(100);
    referee.requireConverged();
    assertThat(referee.paths()).containsAllEntriesOf(others);
    assertThat(events()).containsSubsequence("board-removed c0/s3", "board-inserted c0/s3");
  }

  @Test
  void aBoardSwappedForAnotherTypeIsRecognised() {
    bringUp(Sites.example("mixed"));

    twin.pull("c0/s2");
    twin.insert("c0/s2", "host");
    converge();

    assertThat(view().slots()).contains(new SlotView(new SlotName("c0/s2"), "host"));
    assertThat(alarms()).isEmpty();
  }

  @Test
  void aBoardSwappedWhileItsTypeIsBeingTriedIsRecognised() {
    String site = Sites.CHAIN.replace("s0: {board: plain", "s0: {board: [switched, plain]");
    for (int moment = 0; moment < 60; moment++) {
      build(site);
      twin.pull("c0/s0");
      twin.insert("c0/s0", "plain");
      rig.controller(0)
          .afterTransactions(
              moment,
              () -> {
                twin.pull("c0/s0");
                twin.insert("c0/s0", "switched");
              });

      rig.startAll();

      assertThat(node("c0/s0/ep1")).as("at transaction %d", moment).isEqualTo(DeviceState.ONLINE);
    }
  }

  @Test
  void aBoardOfNoListedTypeStaysOutAndLetsTheChassisSettle() {
    String site = Sites.CHAIN.replace("s0: {board: plain", "s0: {board: [switched, plain]");
    build(site.replace("CPS-1616", "RXS2448"), site);

    rig.startAll();

    assertThat(alarms()).containsExactly("unexpected c0/sw0:1");
    assertThat(node("c0/s1/ep0")).isEqualTo(DeviceState.ONLINE);
  }

  @Test
  void aSweepFindsWhatALostPortWriteWouldHaveTold() {
    bringUp(Sites.example("dual-star"));
    twin.losses().portWrites(() -> Losses.Fate.LOST);

    twin.cut("c0/sw1:7");
    rig.run(Pace.DEFAULT.sweepMillis() + 100);

    referee.requireConverged();
    assertThat(alarms()).containsExactly("link-down c0/sw1:7");
  }

  @Test
  void aResetSwitchGetsTheSameRoutesBack() {
    bringUp(Sites.example("dual-star"));
    var paths = referee.paths();

    twin.reset("c0/s4/sw");
    converge();

    assertThat(referee.paths()).isEqualTo(paths);
  }

  @Test
  void aSlowLinkRaisesAnAlarmAndKeepsItsRoutes() {
    bringUp(Sites.example("dual-star"));

    twin.train("c0/sw0:2", Training.of(1, 5.0));
    converge();

    assertThat(port("c0/sw0:2").detail()).isEqualTo("trained at 1x 5 Gbaud instead of 2x 5 Gbaud");
    assertThat(alarms()).containsExactly("link-degraded c0/sw0:2");
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void aSplitChassisListsWhatIsCutOffAndHealsThroughALockedPort() {
    bringUp(Sites.TRIANGLE);
    twin.cut("c0/sw2:1");
    converge();
    twin.cut("c0/sw2:2");
    converge();
    assertThat(node("c0/s2/ep0")).isEqualTo(DeviceState.UNREACHABLE);
    assertThat(alarms()).containsExactly("unreachable c0");
    assertThat(twin.port("c0/sw2:1").gate()).isEqualTo(PortState.Gate.LOCKED);

    twin.mend("c0/sw2:1");
    converge();

    assertThat(node("c0/s2/ep0")).isEqualTo(DeviceState.ONLINE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSwitchThatWasCutOffIsReadWholeBeforeItRejoins(boolean newManager) {
    bringUp(Sites.CHAIN);
    twin.cut("c0/sw0:3");
    converge();
    twin.setRoute("c0/sw1", 7, 0x01FF, 7);

    twin.mend("c0/sw0:3");
    if (newManager) {
      primary().replaceManager();
    }
    converge();

    assertThat(sinceMark().unsafeStates()).isZero();
  }

  @Test
  void anEndpointThatLosesItsIdIsFoundByTheAudit() {
    bringUp(Sites.ONE_SWITCH);

    twin.poke("c0/s2/ep0", Csr.BASE_ID, 0x0110);
    rig.await("the audit", () -> twin.endpoint("c0/s2/ep0").id() == 0x0120);

    converge();
    assertThat(events()).contains("drift c0/s2/ep0");
  }

  @Test
  void aQuarantineEndsByItselfDoublesOnARelapseAndOutlastsATakeover() {
    bringUp(Sites.ONE_SWITCH);
    flap("c0/sw0:1");
    assertThat(port("c0/sw0:1").detail()).contains("30 s");
    rig.run(32_000);
    referee.requireConverged();

    flap("c0/sw0:1");
    assertThat(port("c0/sw0:1").detail()).contains("60 s");
    rig.run(500);
    primary().kill();
    rig.settle();

    assertThat(port("c0/sw0:1").state()).isEqualTo(PortView.State.QUARANTINED);
  }

  @Test
  void linkLossesAreCountedByPort() {
    bringUp(Sites.ONE_SWITCH);

    twin.cut("c0/sw0:2");
    converge();
    twin.mend("c0/sw0:2", Twin.AckIds.OUT_OF_STEP);
    converge();

    assertThat(primary().manager().errors())
        .filteredOn(errors -> errors.linkLosses() + errors.resynchronisations() > 0)
        .singleElement()
        .matches(
            errors -> errors.port().equals(PortRef.parse("c0/sw0:2")) && errors.linkLosses() == 1);
  }

  @Test
  void aLinkLossIsCountedEvenIfTheFirstLookAtItFails() {
    bringUp(Sites.ONE_SWITCH);

    twin.losses().loseNext(8, Losses.Loss.REQUEST, access -> true);
    twin.cut("c0/sw0:2");
    converge();

    assertThat(primary().manager().errors())
        .filteredOn(errors -> errors.linkLosses() > 0)
        .map(errors -> errors.port() + " " + errors.linkLosses())
        .containsExactly("c0/sw0:2 1");
  }

  @Test
  void aTraceShowsWhatTheSwitchesHoldRatherThanThePlan() {
    bringUp(Sites.CHAIN, NO_SWEEPS);
    assertThat(primary().manager().trace("c0/s0/ep0", "0x1ff").hops())
        .extracting(RouteTrace.Hop::out)
        .containsExactly(3, 3);

    twin.setRoute("c0/sw1", 7, 0x01FF, Twin.DROP);

    assertThat(primary().manager().trace("261", "c0/s1/ep0").failure())
        .isEqualTo("c0/sw1 has no route to 0x01FF");
    assertThatThrownBy(() -> primary().manager().trace("c0/s9/ep0", "1"))
        .hasMessageContaining("c0/s9/ep0");
  }

  @Test
  void aBrokenEngineGetsNothingWritten() {
    bringUp(Sites.TRIANGLE);
    rig.useEngine(
        Optional.of(
            new RoutingEngine() {
              @Override
              public String name() {
                return "empty";
              }

              @Override
              public RouteTables route(RoutingRequest request) {
                return RouteTables.EMPTY;
              }

              @Override
              public Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request) {
                return Map.of();
              }
            }));

    twin.pull("c0/s2");
    rig.run(3000);

    assertThat(alarms()).contains("routing-failed c0");
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void waitingOnAChassisThatNeverSettlesDoesNotFloodIt() {
    bringUp(Sites.CHAIN);
    rig.check(() -> twin.setRoute("c0/sw1", 3, 0x0105, Twin.DROP));
    CompletableFuture<ChassisView> settled = new CompletableFuture<>();

    primary().manager().settle(settled);
    rig.run(10_000);

    assertThat(settled).isNotDone();
    assertThat(events()).filteredOn("drift c0/sw1"::equals).hasSizeBetween(10, 100);
  }

  private void flap(String port) {
    for (int flap = 0; flap < 20; flap++) {
      twin.cut(port);
      twin.mend(port);
      rig.run(20);
    }
  }
}
