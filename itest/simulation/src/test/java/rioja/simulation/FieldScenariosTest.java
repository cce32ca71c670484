package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SlotView;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.lab.twin.InProcessMport;
import rioja.nms.Pace;
import rioja.role.Timing;
import rioja.twin.Access;
import rioja.twin.End;
import rioja.twin.Event;
import rioja.twin.Losses;
import rioja.twin.PortState;
import rioja.twin.Training;
import rioja.twin.Twin;

/** Faults that people met in the field with similar systems. */
class FieldScenariosTest extends Scenario {
  private static final int ACK_IDS = 0x148;

  @Test
  void f01ARebootedHostResynchronisesItsLink() {
    bringUp(Sites.CHAIN);
    rig.controller(0).kill();
    twin.reset("c0/ctl0");
    twin.setAckIds("c0/sw0:0", 17, 9);
    assertThat(twin.port("c0/sw0:0").up()).isTrue();

    rig.startAll();

    referee.requireConverged();
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void f01ALinkThatCannotBeMendedIsNamed() {
    build(Sites.CHAIN);
    twin.setSilent("c0/sw0", true);

    rig.controller(0).start();
    rig.run(5000);

    assertThat(alarms()).contains("controller-link-blocked c0/sw0:0");
  }

  @Test
  void f02ABoardInsertedAsEventsAreEnabledIsFoundWithoutASweep() {
    build(Sites.CHAIN);
    rig.useSettings(Timing.DEFAULT, NO_SWEEPS);
    twin.pull("c0/s1");
    int portWriteTarget = 0x1028;
    List<Integer> returnRoutes = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (write.device().equals("c0/sw1") && write.offset() == portWriteTarget) {
            returnRoutes.addAll(
                List.of(twin.route("c0/sw1", 3, 0x0100), twin.route("c0/sw0", 3, 0x0100)));
          }
        });
    rig.controller(0).start();
    rig.await("the first round", () -> rig.controller(0).view().isPresent());
    rig.run(100);

    twin.insert("c0/s1");
    rig.run(100);

    assertThat(returnRoutes).containsExactly(7, 0);
    assertThat(twin.delivers("c0/s1/ep0", "c0/s0/ep0")).isTrue();
    assertThat(primary().transactions().sweep()).isZero();
  }

  @Test
  void f02ABoardInsertedAtAnyMomentOfTheBringUpIsFoundWithoutASweep() {
    for (int moment = 0; moment < 250; moment++) {
      build(Sites.CHAIN);
      rig.useSettings(Timing.DEFAULT, NO_SWEEPS);
      twin.pull("c0/s1");
      rig.controller(0).afterTransactions(moment, () -> twin.insert("c0/s1"));
      rig.controller(0).start();
      rig.run(200);
      twin.insert("c0/s1");
      rig.run(200);

      assertThat(twin.delivers("c0/s1/ep0", "c0/s0/ep0")).as("at transaction %d", moment).isTrue();
    }
  }

  @Test
  void f03ABoardPulledAndPutBackUnnoticedIsSetUpAgain() {
    bringUp(Sites.ONE_SWITCH, NO_SWEEPS);
    Controller paused = primary();
    paused.freeze();
    twin.pull("c0/s2");
    twin.insert("c0/s2");
    assertThat(twin.endpoint("c0/s2/ep0").id()).isEqualTo(0xFFFF);

    paused.thaw();
    rig.run(100);

    assertThat(twin.endpoint("c0/s2/ep0").id()).isEqualTo(0x0120);
    referee.requireConverged();
  }

  @Test
  void f04ALinkDisabledWithNoPortWriteIsRoutedAround() {
    bringUp(Sites.TRIANGLE);
    int control = 0x100 + 0x20 + 0x5C;
    twin.losses().portWrites(() -> Losses.Fate.LOST);
    twin.poke("c0/sw1", control, twin.peek("c0/sw1", control) | 0x0080_0000);

    rig.await("a sweep", () -> port("c0/sw1:1").state() == PortView.State.DOWN);

    assertThat(twin.path("c0/s1/ep0", 0x0120))
        .extracting(End.Pin::device)
        .containsExactly("c0/s1/ep0", "c0/sw1", "c0/sw0", "c0/sw2");
    referee.requireConverged();
  }

  @Test
  void f04ALinkThatAnOperatorDisablesIsRoutedAroundUntilItIsEnabled() {
    bringUp(Sites.TRIANGLE, NO_SWEEPS);

    rig.disabledPorts().add(PortRef.parse("c0/sw1:1"));
    rig.run(200);

    assertThat(port("c0/sw2:2").state()).isEqualTo(PortView.State.DISABLED);
    assertThat(twin.port("c0/sw1:1").carriesData()).isFalse();
    referee.requireConverged();

    rig.disabledPorts().clear();
    rig.run(200);
    assertThat(twin.port("c0/sw1:1").carriesData()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 0x1234_5678, 0x8080_0001, 0x8081_0000, 0x80FF_0001})
  void f05AStalePortWriteDuringARestartDoesNoHarm(int tag) {
    bringUp(Sites.CHAIN);
    var paths = referee.paths();
    for (int moment : new int[] {5, 30, 60, 90}) {
      rig.controller(0).kill();
      rig.controller(0)
          .afterTransactions(
              moment, () -> twin.inject("c0/ctl0", new Event.PortWrite(tag, 0x8000_0000, 3, 0)));
      rig.startAll();
    }

    assertThat(referee.paths()).isEqualTo(paths);
    assertThat(sinceMark().routeChanges() + sinceMark().portResets()).isZero();
  }

  @Test
  void f06AReplugIsMendedAtThePartnersOwnPortNumber() {
    bringUp(Sites.CHAIN, NO_SWEEPS);
    List<Access> strays = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (write.device().equals("c0/sw1")
              && write.offset() >= 0x1A0
              && write.offset() < 0x1C0) {
            strays.add(write);
          }
        });

    twin.cut("c0/sw0:3");
    twin.mend("c0/sw0:3", Twin.AckIds.OUT_OF_STEP);
    rig.run(200);

    referee.requireConverged();
    assertThat(twin.port("c0/sw0:3").errors()).isZero();
    assertThat(twin.port("c0/sw1:7").errors()).isZero();
    assertThat(strays).as("writes to port 3 of sw1").isEmpty();
    assertThat(sinceMark().portResets()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"IDLE1, 31, 0", "IDLE2, 31, 32", "IDLE2, 63, 0"})
  void f07AckIdsWrapAtTheWidthOfTheLink(Training.Idle idle, int expected, int next) {
    build(Sites.CHAIN);
    twin.train("c0/sw0:1", new Training(1, 5.0, idle));
    rig.startAll();
    rig.controller(0).kill();
    twin.cut("c0/sw0:1");
    twin.setAckIds("c0/s0/ep0:0", expected, 7);
    twin.mend("c0/sw0:1");
    List<Integer> inbounds = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (write.device().equals("c0/s0/ep0") && write.offset() == ACK_IDS) {
            inbounds.add(write.value() >>> 24);
          }
        });

    // A manager would ask the partner who it is first, and so use up the ackID in question.
    Mport mport = new InProcessMport(twin, "c0/ctl0");
    new SerialPort(mport.remote(new DeviceId(0x0105), 0), RegisterMap.USUAL_MAP_I, 1)
        .resynchronise(
            new SerialPort(mport.remote(new DeviceId(0x0105), 1), RegisterMap.USUAL_MAP_I, 0));

    assertThat(inbounds).containsExactly(next);
    assertThat(twin.delivers("c0/s0/ep0", "c0/s1/ep0")).isTrue();
    assertThat(twin.delivers("c0/s1/ep0", "c0/s0/ep0")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"IDLE1, 32", "IDLE2, 64"})
  void f07TheManagerRecoversALinkWhateverItsPartnerExpects(Training.Idle idle, int ackIds) {
    for (int expected = 0; expected < ackIds; expected++) {
      build(Sites.CHAIN);
      twin.train("c0/sw0:1", new Training(1, 5.0, idle));
      rig.useSettings(Timing.DEFAULT, NO_SWEEPS);
      rig.startAll();

      twin.cut("c0/sw0:1");
      twin.setAckIds("c0/s0/ep0:0", expected, 7);
      twin.mend("c0/sw0:1");
      rig.run(200);

      referee.requireConverged();
    }
  }

  @Test
  void f08ASilentBoardIsReportedAndJoinsLater() {
    build(Sites.ONE_SWITCH);
    twin.setSilent("c0/s1/ep0", true);

    rig.startAll();

    assertThat(node("c0/s1/ep0")).isEqualTo(DeviceState.UNRESPONSIVE);
    assertThat(alarms()).containsExactly("unresponsive c0/sw0:1");
    assertThat(twin.delivers("c0/s0/ep0", "c0/s3/ep0")).isTrue();

    twin.setSilent("c0/s1/ep0", false);
    rig.run(Pace.DEFAULT.sweepMillis() + 100);
    referee.requireConverged();
    assertThat(alarms()).isEmpty();
  }

  @Test
  void f08ABoardThatFallsSilentKeepsItsRoutes() {
    bringUp(Sites.ONE_SWITCH);
    twin.setSilent("c0/s1/ep0", true);

    converge();

    assertThat(alarms()).containsExactly("unresponsive c0/s1/ep0");
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void f09ATakeoverLosesNoPacket() {
    bringUp(Sites.ONE_SWITCH);
    Controller successor = standby();
    Runnable traffic =
        () ->
            assertThat(
                    twin.delivers("c0/s0/ep0", "c0/s3/ep0")
                        && twin.delivers("c0/s2/ep0", "c0/s1/ep0"))
                .isTrue();
    twin.onWrite(write -> traffic.run());

    primary().kill();
    converge();

    assertThat(primary()).isSameAs(successor);
    assertThat(sinceMark().routeChanges() + sinceMark().portResets()).isZero();
  }

  @Test
  void f10AColdStartSetsEveryEnableAtTheFirstAttempt() {
    build(Sites.example("mixed"));
    assertThat(twin.port("c0/ctl0:0").gate()).isEqualTo(PortState.Gate.MAINTENANCE);
    assertThat(twin.endpoint("c0/ctl0").masterEnabled()).isFalse();

    rig.controllers().forEach(Controller::start);
    rig.await("the first round", () -> rig.primary().flatMap(Controller::view).isPresent());

    referee.requireConverged();
    assertThat(referee.connectedEndpoints()).containsExactlyInAnyOrderElementsOf(twin.endpoints());
  }

  @Test
  void f11ProbingDoesNotDisturbAnIdWhoseLowByteIsAllOnes() {
    bringUp(Sites.CHAIN);
    assertThat(twin.endpoint("c0/s0/ep0").id()).isEqualTo(0x0105);
    assertThat(twin.endpoint("c0/s1/ep0").id()).isEqualTo(0x01FF);
    twin.onWrite(write -> assertThat(twin.delivers("c0/s0/ep0", "c0/s1/ep0")).isTrue());

    primary().replaceManager();
    converge();

    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void f12TheSurvivorCorrectsEveryEntryLockAndTarget() {
    bringUp(Sites.TRIANGLE);
    var paths = referee.paths();
    int rival = 0x0100 + rig.controllers().indexOf(standby());
    int ownTarget = twin.chip("c0/sw2").portWriteTarget();
    standby().kill();
    // The other board's work: everything two hops clockwise, which is a dependency cycle.
    for (int n = 0; n < 3; n++) {
      String chip = "c0/sw" + n;
      twin.setRoute(chip, Twin.ALL_PORTS, 0x0110 + 8 * ((n + 2) % 3), 1);
      twin.poke(chip, Csr.HOST_LOCK, rival);
      twin.poke(chip, 0x1028, rival << 16 | 0x8000);
    }
    twin.setRoute("c0/sw2", 0, 0x0100, Twin.DROP);
    assertThat(twin.isSafe()).isFalse();

    rig.await("the audit", () -> referee.paths().equals(paths));
    converge();

    assertThat(twin.switches())
        .map(twin::chip)
        .allMatch(chip -> chip.lock() == Csr.LOCK_FREE && chip.portWriteTarget() == ownTarget);
  }

  @Test
  void f13OnePrimaryRemainsOnceHeartbeatsReturn() {
    bringUp(Sites.TRIANGLE, NO_SWEEPS);
    standby().setIsolated(true);
    twin.cut("c0/sw1:1");
    twin.cut("c0/sw1:2");
    rig.await(
        "a primary on each side", () -> rig.controllers().stream().allMatch(Controller::managing));
    rig.run(5000);

    rig.controllers().forEach(board -> board.setIsolated(false));
    rig.run(2L * Timing.DEFAULT.heartbeatMillis());

    assertThat(rig.controllers()).filteredOn(board -> board.tenure().isPresent()).hasSize(1);
  }

  @Test
  void f14AFlappingPortIsQuarantinedWhileABoardJoinsElsewhere() {
    bringUp(Sites.ONE_SWITCH);
    twin.pull("c0/s3");
    converge();

    Event flapReport = new Event.PortWrite(twin.peek("c0/sw0", 0x6C), 0, 1, 0);
    for (int queued = 0; queued < 14; queued++) {
      twin.inject(primary().name().text(), flapReport);
    }
    twin.insert("c0/s3");
    for (int flap = 0; flap < 100; flap++) {
      twin.cut("c0/sw0:1");
      twin.mend("c0/sw0:1");
      rig.run(10);
    }
    assertThat(node("c0/s3/ep0"))
        .as("its port-write found the queue full")
        .isEqualTo(DeviceState.ABSENT);
    rig.run(Pace.DEFAULT.sweepMillis());

    assertThat(twin.port("c0/sw0:1").gate()).isEqualTo(PortState.Gate.LOCKED);
    assertThat(alarms()).containsExactly("quarantined c0/sw0:1");
    assertThat(node("c0/s3/ep0")).isEqualTo(DeviceState.ONLINE);

    primary().manager().release(PortRef.parse("c0/sw0:1"));
    converge();
    assertThat(alarms()).isEmpty();
  }

  @Test
  void f15APoweredBoardMovedDuringASweepGetsTheIdsOfItsNewSlot() {
    String site =
        Sites.of(
            """
            switches: {sw0: {chip: CPS-1848, ports: 0..7}}
            controllers: {ctl0: 0x00}
            slots: {s0..2: {board: switched, base: 0x10, step: 8}}
            links: [[sw0:0..2, s0..2/a], [sw0:4, ctl0]]
            """);
    for (int moment = 0; moment < 70; moment += 3) {
      bringUp(site);
      twin.pull("c0/s2");
      converge();

      primary().afterTransactions(moment, () -> twin.move("c0/s0", "c0/s2"));
      primary().manager().sweepNow();
      rig.await("the move", () -> twin.fitted("c0/s2"));
      converge();

      assertThat(view().slots())
          .extracting(SlotView::board)
          .containsExactly(null, "switched", "switched");
      assertThat(twin.endpoint("c0/s2/ep1").id()).isEqualTo(0x0121);
    }
  }

  @Test
  void f16ANewcomerWithAnothersIdStaysOutUntilItHasItsOwn() {
    bringUp(Sites.ONE_SWITCH);
    twin.pull("c0/s1");
    converge();
    twin.losses().loseNext(4, Losses.Loss.SILENT_WRITE, access -> access.offset() == Csr.BASE_ID);
    twin.onWrite(
        write -> {
          assertThat(twin.delivers("c0/s2/ep0", "c0/s0/ep0")).isTrue();
          if (twin.endpoint("c0/s1/ep0").id() != 0x0118) {
            assertThat(twin.endpoint("c0/s1/ep0").masterEnabled()).isFalse();
            assertThat(twin.port("c0/sw0:1").carriesData()).isFalse();
          }
        });

    twin.insertHolding("c0/s1", "c0/s1/ep0", 0x0110);
    rig.await("the refusal", () -> alarms().contains("unexpected c0/sw0:1"));
    converge();

    assertThat(twin.endpoint("c0/s1/ep0").id()).isEqualTo(0x0118);
  }
}
