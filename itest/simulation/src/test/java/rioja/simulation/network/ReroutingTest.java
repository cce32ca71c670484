package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.network.NetworkChange;
import rioja.fabric.network.NetworkSpec;
import rioja.simulation.Controller;
import rioja.simulation.RegionSites;
import rioja.twin.Stats;

class ReroutingTest extends NetworkScenario {
  private static final long UNPROMPTED_MILLIS = 7000;

  @ParameterizedTest
  @CsvSource({"90, 10, a, b", "10, 90, b, a"})
  void theHigherPriorityGetsTheRoomAndTheOtherRecoversLater(
      int ofA, int ofB, String winner, String loser) {
    bringUp(RegionSites.pair(16));
    world.narrow("c0/sw1:0");
    world.twin().cut("c0/sw1:0");
    world.converge();
    create(
        new NetworkChange(null, null, ofA, null)
            .applyTo(spec("a", "c0/s0/ep0 c0/s1/ep0", "2Gbps")));
    create(
        new NetworkChange(null, null, ofB, null)
            .applyTo(spec("b", "c0/s0/ep1 c1/s1/ep1", "2Gbps")));
    world.twin().mend("c0/sw1:0");
    world.converge();

    world.twin().cut("c0/sw0:0");
    world.rig().run(UNPROMPTED_MILLIS);

    assertThat(active(false)).containsExactly(winner);
    assertThat(alarms()).containsExactly("network-degraded " + loser);
    assertThat(world.twin().delivers("c0/s0/ep0", "c0/s1/ep0")).isTrue();
    assertThat(world.twin().delivers("c0/s0/ep1", "c1/s1/ep1")).isTrue();

    world.widenAll();
    world.rig().run(UNPROMPTED_MILLIS);

    assertThat(active(false)).containsExactly("a", "b");
    assertThat(alarms()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"90, 10, a, b", "10, 90, b, a"})
  void theHigherPriorityKeepsALinkThatNarrows(int ofA, int ofB, String winner, String loser) {
    bringUp(RegionSites.pair(16));
    world.twin().cut("c0/sw1:0");
    world.converge();
    NetworkSpec a = spec("a", "c0/s0/ep0 c0/s1/ep0", "2Gbps");
    NetworkSpec b = spec("b", "c0/s0/ep1 c0/s2/ep1", "2Gbps");
    create(new NetworkChange(null, null, ofA, null).applyTo(a));
    create(new NetworkChange(null, null, ofB, null).applyTo(b));

    world.narrow("c0/sw0:0");
    world.converge();

    assertThat(active(false)).containsExactly(winner);
    assertThat(alarms()).containsExactly("network-degraded " + loser);
  }

  @Test
  void aPrimaryMendsItsChassisWhileThereIsNoCnms() {
    bringUp(RegionSites.pair(8));
    NetworkSpec near = spec("near", "c0/s0/ep0 c0/s1/ep0", "3Gbps");
    create(near);
    world.provinces().get(0).vacate(2 * UNPROMPTED_MILLIS);

    world.twin().cut(referee.judge().path("c0/s0/ep0", "c0/s1/ep0").get(2));
    world.rig().run(UNPROMPTED_MILLIS);

    assertThat(world.rig().journal()).anyMatch(event -> event.kind().equals("network-rerouted"));
    assertThat(referee.judge().faults(List.of(NetworkJudge.Network.of(near, true)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void networksThatShareEntriesMoveToAnotherFibreBetweenRegions(int idBits) {
    bringUp(RegionSites.pair(idBits) + regions(2, 1));
    create(spec("a", "c0/s0/ep0 c1/s0/ep0", "1Gbps"));
    create(spec("b", "c0/s0/ep0 c1/s0/ep0", "1Gbps"));

    world.twin().cut(firstFibre());
    world.rig().run(UNPROMPTED_MILLIS);

    assertThat(active(false)).containsExactly("a", "b");
  }

  @Test
  void networksThatShareEntriesLeaveAFibreThatNoLongerLeadsToTheirMember() {
    bringUp(ring(16, 2, 2));
    create(spec("a", "c0/s0/ep0 c2/s0/ep0", "1Gbps"));
    create(spec("b", "c0/s0/ep0 c2/s0/ep0", "1Gbps"));
    world.twin().cut("c1/sw0:6");
    world.converge();
    world.twin().mend("c1/sw0:6");
    world.converge();
    assertThat(referee.judge().path("c0/s0/ep0", "c2/s0/ep0")).contains("c3/sw1:7");

    world.twin().cut("c3/sw1:7");
    world.rig().run(3 * UNPROMPTED_MILLIS);

    assertThat(active(false)).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void aTakeoverWithoutEtcdChangesNoRouteAndForgetsNoHiddenOne(int idBits) {
    bringUp(RegionSites.ring(idBits, false, 3));
    List<NetworkSpec> networks =
        List.of(isolated("apart", "c0/s0"), spec("wide", "c0/s1 c1/s1", "2Gbps"));
    networks.forEach(this::create);
    world.rig().run(1000);
    Stats before = world.twin().stats();
    Controller primary = world.rig().primary().orElseThrow();

    world.provinces().get(0).setEtcdUp(false);
    primary.kill();
    world.rig().run(UNPROMPTED_MILLIS);
    primary.start();
    world.provinces().get(0).setEtcdUp(true);
    world.converge();

    assertThat(world.twin().stats().since(before).routeChanges()).isZero();
    networks.forEach(this::delete);
    requireNothingLeft();
  }

  @Test
  void aTakeoverWithNoViewSaysThatItReadItsCharterAndLeavesOrdinaryPacketsOnTheirPath() {
    NetworkSpec wide = restartWithNoViewUnderADetour(16);
    List<String> detour = referee.judge().path("c0/s0/ep0", "c1/s0/ep0");

    delete(wide);
    world.converge();

    assertThat(referee.requireSound(true)).isEmpty();
    referee.requireCleanCheck();
    assertThat(referee.judge().path("c0/s0/ep0", "c1/s0/ep0")).isEqualTo(detour);
  }

  @Test
  void aTakeoverWithNoViewForgetsNoHiddenRouteWithEightBitIds() {
    delete(restartWithNoViewUnderADetour(8));

    requireNothingLeft();
  }

  /** A view does not outlast a board's process, so without etcd both controllers start blind. */
  private NetworkSpec restartWithNoViewUnderADetour(int idBits) {
    bringUp(RegionSites.pair(idBits));
    List<String> ordinary = referee.judge().path("c0/s0/ep0", "c1/s0/ep0");
    world.narrow(firstFibre());
    world.converge();
    NetworkSpec wide = spec("wide", "c0/s0/ep0 c1/s0/ep0", "3Gbps");
    create(wide);
    world.widenAll();
    world.converge();
    world.rig().run(1000);
    List<String> detour = referee.judge().path("c0/s0/ep0", "c1/s0/ep0");
    assertThat(detour).isNotEqualTo(ordinary);
    int earlier = world.rig().journal().size();

    List<Controller> boards = world.rig().crews().get(0).controllers();
    world.provinces().get(0).setEtcdUp(false);
    boards.forEach(Controller::kill);
    boards.forEach(Controller::start);
    world.rig().run(UNPROMPTED_MILLIS);

    assertThat(world.rig().journal().stream().skip(earlier))
        .filteredOn(event -> event.kind().equals("charter-changed"))
        .singleElement()
        .satisfies(event -> assertThat(event.subject()).isEqualTo("c0"))
        .satisfies(
            event -> assertThat(event.message()).startsWith("a charter read from the switches"));
    world.provinces().get(0).setEtcdUp(true);
    world.converge();
    assertThat(active(true)).containsExactly("wide");
    assertThat(referee.judge().path("c0/s0/ep0", "c1/s0/ep0")).isEqualTo(detour);
    return wide;
  }

  private String firstFibre() {
    return referee.judge().path("c0/s0/ep0", "c1/s0/ep0").stream()
        .filter(port -> port.endsWith(":6"))
        .findFirst()
        .orElseThrow();
  }
}
