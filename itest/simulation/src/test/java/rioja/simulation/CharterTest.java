package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.RouteTask;
import rioja.fabric.routing.RoutingEngine;
import rioja.nms.Manager;
import rioja.nms.Pace;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.twin.PortState;
import rioja.twin.Twin;

/** How a chassis takes a charter, keeps to it, and hands it on to its next manager. */
class CharterTest extends RegionScenario {
  private static final String CHAIN =
      RegionSites.of(16, false, 3, "[c0/sw0:6, c1/sw0:7]", "[c1/sw1:6, c2/sw1:7]");
  private static final String BOTH_WAYS = "sw0:7>sw1:6 sw1:6>sw0:7";

  private void joinChain() {
    bringUp(CHAIN);
    accept("c0", task("c0", "sw0:6", "", "c1 > sw0:6", "c2 > sw0:6"));
    accept("c2", task("c2", "sw1:7", "", "c1 > sw1:7", "c0 > sw1:7"));
    accept("c1", middle(BOTH_WAYS));
    requireJoined();
  }

  private RouteTask middle(String transits) {
    return task("c1", "sw0:7 sw1:6", transits, "c0 sw1:6 > sw0:7", "c2 sw0:7 > sw1:6");
  }

  @Test
  void aTransitThatIsTakenAwayIsWithdrawnAndHasDrainedBeforeTheTaskCompletes() {
    joinChain();
    rig.run(1000);
    long askedAt = rig.nowMillis();

    ChassisView view = accept("c1", middle("sw1:6>sw0:7"));

    assertThat(rig.nowMillis() - askedAt).isGreaterThanOrEqualTo(10L * view.switches().size());
    assertThat(twin.delivers("c0/s0/ep0", "c2/s0/ep0")).isFalse();
    assertThat(twin.delivers("c2/s0/ep0", "c0/s0/ep0")).isTrue();
    referee.requireJoined(List.of(crew("c1"), crew("c2")));
    assertThat(view.bridging().cutOff()).containsExactly(new ChassisName("c2"));
    assertThat(events()).contains("charter-changed c1", "remote-routes-changed c1");
  }

  @Test
  void aFibreThatTheCharterNoLongerNamesIsClosed() {
    joinChain();

    accept("c0", task("c0", "", ""));

    assertThat(twin.port("c0/sw0:6").gate()).isNotEqualTo(PortState.Gate.OPEN);
    assertThat(twin.route("c0/s0/sw", 0, 0x0204)).isEqualTo(Twin.DROP);
    referee.requireConverged();
  }

  @Test
  void onlyTheSendersThatACharterNamesGetRoutes() {
    joinChain();
    Charter all = task("c0", "sw0:6", "", "c1 > sw0:6").charter();
    Crossing one =
        new Crossing(
            new ChassisName("c1"),
            List.of(new DeviceName("c0/s1/ep0")),
            List.of(),
            all.crossings().get(0).outlets());

    accept(
        "c0",
        new RouteTask(new Charter(all.version(), all.fibres(), List.of(), List.of(one)), null));

    assertThat(twin.endpoints())
        .filteredOn(name -> name.startsWith("c0/") && twin.delivers(name, "c1/s2/ep1"))
        .containsExactly("c0/s1/ep0");
    assertThat(bridging("c0").routes().routes()).hasSize(2);
  }

  @Test
  void aRepeatedTaskChangesNothingAndAStaleOneIsRefusedEvenByTheNextPrimary() {
    joinChain();
    RouteTask stale = middle("");
    RouteTask current = middle(BOTH_WAYS);
    accept("c1", current);
    rig.run(1000);
    mark();

    accept("c1", current);
    Controller old = crew("c1").primary().orElseThrow();
    old.kill();
    rig.await("a successor", () -> crew("c1").primary().filter(Controller::managing).isPresent());

    assertRefused(stale, Reason.CONFLICT, "is stale");
    assertThat(sinceMark().routeChanges()).isZero();
    assertThat(bridging("c1").charter()).isEqualTo(current.charter());
  }

  @Test
  void aSuccessorThatFollowedAnOlderCharterDoesNotUseItsTransits() {
    joinChain();
    RouteTask spare = task("c1", "sw0:7 sw1:6", BOTH_WAYS, "c0 > sw0:7", "c2 > sw1:6");
    accept("c1", spare);
    rig.run(1000);
    crew("c1").controllers().forEach(board -> board.watchLags = true);
    accept("c1", task("c1", "sw0:7 sw1:6", "", "c0 > sw0:7", "c2 > sw1:6"));
    rig.run(1000);
    crew("c1").primary().orElseThrow().kill();
    rig.settle();
    assertThat(bridging("c1").charter().transits()).isEmpty();
  }

  @Test
  void aManagerThatCannotWorkFailsItsTaskAndSaysWhy() {
    joinChain();
    Optional<RoutingEngine> engine = rig.engine();
    rig.useEngine(Optional.empty());
    assertRefused(middle(""), Reason.UNAVAILABLE, "is not installed");
    Manager manager = crew("c1").primary().orElseThrow().manager();
    assertThat(manager.stall()).isPresent();
    rig.useEngine(engine);
    rig.settle();
    assertThat(manager.stall()).isEmpty();
  }

  @Test
  void aCharterThatMakesNoSenseIsRefused() {
    joinChain();

    assertRefused(task("c0", "sw0:6", ""), Reason.BAD_INPUT, "c0/sw0:6, which is not in c1");
    assertRefused(
        task("c1", "", "", "c0 > sw0:7", "c0 > sw1:6"), Reason.BAD_INPUT, "two crossings");
    requireJoined();
  }

  @ParameterizedTest
  @CsvSource({"16,false,true", "16,true,false", "8,false,false", "8,true,true"})
  void aTakeoverChangesNoRouteAndClosesNoFibre(int idBits, boolean mixed, boolean etcdUp) {
    bringUpJoined(RegionSites.ring(idBits, mixed, 3), Pace.DEFAULT);
    rig.run(1000);
    Bridging before = bridging("c0");
    rig.etcd().setUp(etcdUp);
    rig.check(() -> assertThat(twin.port("c0/sw0:6").gate()).isEqualTo(PortState.Gate.OPEN));

    primary().kill();
    rig.settle();
    primary().replaceManager();
    rig.settle();

    requireJoined();
    assertThat(sinceMark().routeChanges()).isZero();
    Bridging after = bridging("c0");
    assertThat(after.routes()).isEqualTo(before.routes());
    assertThat(after.charter().version()).isEqualTo(etcdUp ? before.charter().version() : 0);
    assertThat(after.charter().transits()).isSubsetOf(before.charter().transits());
  }

  @Test
  void aCharterReadFromTheSwitchesStillServesANewBoard() {
    joinChain();
    twin.pull("c1/s1");
    rig.settle();
    rig.etcd().setUp(false);
    crew("c1").primary().orElseThrow().kill();
    rig.settle();

    twin.insert("c1/s1");
    rig.settle();

    assertThat(bridging("c1").charter().version()).isZero();
    requireJoined();
  }

  @Test
  void aChassisThatWasPoweredOffOpensNoFibreUntilItGetsATask() {
    joinChain();
    rig.run(1000);
    crew("c1").controllers().forEach(Controller::kill);
    twin.pull("c1");
    rig.run(1000);

    twin.insert("c1");
    rig.startAll();
    rig.settle();

    assertThat(bridging("c1")).isEqualTo(Bridging.NONE);
    assertThat(port("c1/sw0:7").state()).isEqualTo(PortView.State.BRIDGE);
    accept("c1", middle(BOTH_WAYS));
    requireJoined();
  }

  private void assertRefused(RouteTask task, Reason reason, String message) {
    assertThatThrownBy(() -> accept("c1", task))
        .cause()
        .isInstanceOfSatisfying(
            RefusedException.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason))
        .hasMessageContaining(message);
  }
}
