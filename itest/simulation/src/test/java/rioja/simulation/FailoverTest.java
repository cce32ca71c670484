package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.role.RoleState;
import rioja.fabric.Term;
import rioja.fabric.mport.Registers;
import rioja.platform.RefusedException;
import rioja.role.Timing;
import rioja.twin.Access;
import rioja.twin.PortState;

class FailoverTest extends Scenario {
  private static final int DISCARD_OUTSTANDING = 0x8000_0000;

  @Test
  void aWarmStandbyHandlesAHotPlugInFewerTransactionsThanOneWithNoView() {
    assertThat(transactionsUntilHotPlug(true)).isLessThan(transactionsUntilHotPlug(false) * 3 / 4);
  }

  @Test
  void whatTheViewGetsWrongIsFoundWithNoSweep() {
    bringUp(Sites.ONE_SWITCH, NO_SWEEPS);
    rig.run(1000);
    twin.poke("c0/s2/ep0", 0x60, 0x00FF_FFFF);

    primary().kill();
    rig.run(2L * Timing.DEFAULT.timeoutMillis());

    referee.requireConverged();
  }

  private long transactionsUntilHotPlug(boolean etcdUp) {
    build(Sites.example("dual-star"));
    rig.etcd().setUp(etcdUp);
    twin.pull("c0/s3");
    rig.startAll();
    rig.run(1000);
    primary().kill();
    twin.insert("c0/s3");
    mark();
    rig.await("the new board to work", () -> twin.delivers("c0/s3/ep0", "c0/s0/ep0"));
    return sinceMark().maintenance();
  }

  @Test
  void aTakeoverLocksOutThePrimaryAndRedirectsEverySwitchsEvents() {
    bringUp(Sites.TRIANGLE);
    Term before = view().term();

    rig.controller(0).kill();
    converge();

    assertThat(view().term().isAfter(before)).isTrue();
    assertThat(twin.port("c0/sw0:3").gate()).isEqualTo(PortState.Gate.LOCKED);
    assertThat(twin.switches()).map(twin::chip).allMatch(chip -> chip.portWriteTarget() == 0x0101);
    assertUndisturbed();
  }

  @Test
  void takeoversInARowChangeNoRouteAndAReturningBoardDisplacesNobody() {
    bringUp(Sites.TRIANGLE);
    for (int takeover = 0; takeover < 4; takeover++) {
      Controller victim = primary();
      victim.kill();
      converge();

      rig.startAll();

      assertThat(standby()).isSameAs(victim);
      referee.requireConverged();
    }
    assertThat(view().term()).isEqualTo(new Term(5));
    assertUndisturbed();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPrimaryFrozenAtAnyPointOfARepairWritesNothingWhenItThaws(boolean isolated) {
    for (int moment = 0; moment < 60; moment += 2) {
      bringUp(Sites.TRIANGLE, NO_SWEEPS);
      Controller sleeper = primary();
      List<Access> late = new ArrayList<>();
      sleeper.afterTransactions(moment, sleeper::freeze);
      sleeper.setIsolated(isolated);
      rig.after(
          4000,
          () -> {
            twin.onWrite(late::add);
            sleeper.thaw();
          });

      twin.pull("c0/s2");
      twin.insert("c0/s2");
      rig.run(8000);
      sleeper.setIsolated(false);
      rig.startAll();

      assertThat(standby()).as("at transaction %d", moment).isSameAs(sleeper);
      // It may only mend its own link, at the registers of port 3.
      assertThat(late)
          .filteredOn(write -> write.sender().equals("c0/ctl0"))
          .allMatch(write -> write.offset() >= 0x1A0 && write.offset() < 0x1C0);
      referee.requireConverged();
    }
  }

  @Test
  void aLockedOutBoardWhoseOnlyPeerDiesFreesItsOwnPortAndNoOther() {
    bringUp(Sites.TRIANGLE);
    rig.controller(0).kill();
    converge();
    rig.controller(1).kill();

    rig.controller(0).start();
    converge();

    assertThat(primary()).isSameAs(rig.controller(0));
    assertThat(events()).containsOnlyOnce("port-reset c0/sw0:3");
    assertThat(sinceMark().portResets()).isOne();
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void aLockedOutBoardOnASwitchWithNoPortResetSaysWhatToDo() {
    bringUp(Sites.TRIANGLE.replace("CPS-1848", "standard"));
    rig.controller(0).kill();
    converge();
    rig.controller(1).kill();

    rig.controller(0).start();
    rig.run(10_000);

    assertThat(rig.controller(0).alarms())
        .anyMatch(alarm -> alarm.message().contains("start the other controller"));
    assertUndisturbed();
  }

  @Test
  void aResetSwitchIsLockedAgainstTheFencedBoardBeforeItIsRouted() {
    bringUp(Sites.TRIANGLE);
    rig.controller(0).kill();
    converge();
    twin.reset("c0/sw0");
    mark();
    twin.onWrite(
        write -> {
          if (write.device().equals("c0/sw0")) {
            assertThat(twin.port("c0/sw0:3").gate()).isEqualTo(PortState.Gate.LOCKED);
          }
        });

    converge();

    assertThat(sinceMark().routeChanges()).isPositive();
  }

  @Test
  void losingEthernetRaisesAnAlarmAndFencesNobody() {
    bringUp(Sites.TRIANGLE);
    Term term = view().term();

    standby().setIsolated(true);
    rig.run(30_000);

    assertThat(alarms()).contains("heartbeat-ethernet-lost c0/ctl1");
    assertThat(view().term()).isEqualTo(term);
    assertThat(twin.port("c0/sw1:3").carriesData()).isTrue();
  }

  @Test
  void aStandbyThatLosesItsLinkRaisesAnAlarmAndFencesNobody() {
    bringUp(Sites.TRIANGLE);
    Term term = view().term();

    twin.cut("c0/sw1:3");
    rig.run(30_000);

    assertThat(alarms()).contains("heartbeat-fabric-lost c0/ctl1");
    assertThat(view().term()).isEqualTo(term);
  }

  @Test
  void aPrimaryThatLosesTheFabricHandsOver() {
    bringUp(Sites.TRIANGLE);

    twin.cut("c0/sw0:3");
    rig.await("the handover", () -> rig.controller(1).managing());
    converge();

    assertThat(events()).containsSubsequence("stepped-down c0/ctl0", "elected c0/ctl1");
    assertUndisturbed();
  }

  @Test
  void aPrimaryThatAloneLosesEtcdHandsOverButNotWhenBothLoseIt() {
    bringUp(Sites.TRIANGLE);
    rig.etcd().setUp(false);
    rig.run(30_000);
    assertThat(primary()).isSameAs(rig.controller(0));

    rig.etcd().setUp(true);
    rig.controller(0).setIsolated(true);
    rig.await("the handover", () -> rig.controller(1).managing());

    assertThat(events()).doesNotContain("takeover c0/ctl1");
  }

  @Test
  void aPrimaryThatStaysWithoutAManagerHandsOverToAStandbyThatHasOne() {
    bringUp(Sites.TRIANGLE);
    rig.controller(0).managerInstalled = false;
    rig.run(14_000);
    assertThat(primary()).isSameAs(rig.controller(0));
    assertThat(alarms()).isEmpty();

    rig.await("the handover", () -> rig.controller(1).managing());
    converge();

    assertThat(alarms()).containsExactly("manager-missing c0/ctl0");
    assertThat(events()).containsSubsequence("stepped-down c0/ctl0", "elected c0/ctl1");
    assertThatThrownBy(primary()::switchover).hasMessageContaining("no manager");
    assertUndisturbed();
    rig.controller(0).managerInstalled = true;
    rig.run(1000);
    assertThat(alarms()).isEmpty();
  }

  @Test
  void theRoleStaysWhereItIsIfNeitherBoardHasAManager() {
    bringUp(Sites.TRIANGLE);
    RoleState before = primary().role();

    rig.controllers().forEach(board -> board.managerInstalled = false);
    rig.run(40_000);

    assertThat(primary().role()).isEqualTo(before);
    assertThat(alarms()).containsExactly("manager-missing c0/ctl0", "manager-missing c0/ctl1");
  }

  @Test
  void aProcessThatStartsLockedOutDiscardsWhatItsPredecessorQueued() {
    bringUp(Sites.TRIANGLE);
    rig.controller(0).kill();
    converge();
    AtomicInteger discards = countDiscards(rig.controller(0));

    rig.startAll();

    assertThat(discards).hasPositiveValue();
  }

  @Test
  void aBoardLockedOutInTheMiddleOfABidDiscardsWhatItQueued() {
    build(Sites.TRIANGLE);
    Controller bidder = rig.controller(1);
    AtomicInteger discards = countDiscards(bidder);
    rig.startAll();
    discards.set(0);
    rig.controller(0).kill();
    AtomicBoolean bidding = new AtomicBoolean();
    twin.onWrite(
        write -> {
          if (write.sender().equals("c0/ctl1") && !bidding.getAndSet(true)) {
            bidder.freeze();
            rig.after(1, rig.controller(0)::start);
            rig.after(10_000, bidder::thaw);
          }
        });

    rig.run(20_000);

    assertThat(events()).contains("takeover c0/ctl0").doesNotContain("takeover c0/ctl1");
    assertThat(discards).hasPositiveValue();
  }

  @Test
  void aSwitchoverNeedsAStandbyAndLocksNobodyOut() {
    bringUp(Sites.TRIANGLE);
    twin.onWrite(write -> assertThat(twin.port("c0/sw0:3").carriesData()).isTrue());

    rig.controller(0).switchover();
    converge();
    assertThat(primary()).isSameAs(rig.controller(1));
    assertUndisturbed();

    rig.controller(0).kill();
    rig.run(5000);
    assertThatThrownBy(primary()::switchover)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("no standby");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void coldStartersAgreeHoweverCloseTheyStart(boolean withoutEthernet) {
    for (int lead = -1600; lead <= 1600; lead += 50) {
      build(Sites.TRIANGLE);
      rig.etcd().setUp(false);
      rig.controller(0).setIsolated(withoutEthernet);
      rig.after(Math.max(0, lead), rig.controller(0)::start);
      rig.after(Math.max(0, -lead), rig.controller(1)::start);
      rig.run(1601);

      rig.await("one primary and its standby", rig::rolesAgreed);
      converge();

      assertThat(referee.connectedEndpoints()).as("lead %d", lead).hasSize(5);
    }
  }

  @Test
  void termsOutgrowTheBitsOfATagAndADoorbell() {
    build(Sites.TRIANGLE);
    rig.controllers().forEach(board -> board.savedTerm = new Term(0xFFFC));
    rig.startAll();
    rig.etcd().setUp(false);
    rig.controller(0).setIsolated(true);
    mark();

    for (int takeover = 0; takeover < 6; takeover++) {
      primary().kill();
      converge();
      rig.startAll();
    }

    assertThat(view().term()).isEqualTo(new Term(0x1_0003));
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void boardsThatLostTheirFilesAndEtcdLearnTheTermFromTheSwitches() {
    build(Sites.TRIANGLE);
    rig.etcd().setUp(false);
    rig.controllers().forEach(board -> board.savedTerm = new Term(40));
    rig.startAll();
    rig.controllers().forEach(Controller::kill);
    rig.controllers().forEach(board -> board.savedTerm = Term.NONE);

    assertThat(rig.startAll().term().isAfter(new Term(41))).isTrue();
  }

  /** The twin holds no packets back, so this counts the orders to the adapter to drop them. */
  private static AtomicInteger countDiscards(Controller board) {
    AtomicInteger discards = new AtomicInteger();
    TappedMport.Tap tap =
        (device, destination, hops) ->
            new Registers() {
              @Override
              public int read(int offset) {
                return device.read(offset);
              }

              @Override
              public void write(int offset, int value) {
                if (hops == TappedMport.LOCAL && value == DISCARD_OUTSTANDING) {
                  discards.incrementAndGet();
                }
                device.write(offset, value);
              }
            };
    board.wrapAdapter(adapter -> new TappedMport(adapter, tap));
    return discards;
  }

  private void assertUndisturbed() {
    assertThat(sinceMark().routeChanges()).as("route changes").isZero();
    assertThat(sinceMark().portResets()).as("port resets").isZero();
  }
}
