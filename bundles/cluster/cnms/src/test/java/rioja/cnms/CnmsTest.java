package rioja.cnms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Alarm;
import rioja.cluster.region.RegionState;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.region.Charter;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;

class CnmsTest {
  private final FakeRegion region = new FakeRegion(6, "all-pairs");

  @Test
  void aRingIsJoinedWithOneTaskForEachChassis() {
    RegionState state = region.run();

    assertThat(state.settled()).isTrue();
    assertThat(state.unrouted()).isEmpty();
    assertThat(state.fibres()).allMatch(fibre -> fibre.state() == RegionState.Fibre.State.OPEN);
    assertThat(region.tasked).containsExactly("c0", "c1", "c2", "c3", "c4", "c5");
    assertThat(region.plans).isOne();
  }

  @Test
  void aSiteWithoutFibresCostsNoPlanTaskOrRecord() {
    FakeRegion single = new FakeRegion(1, "all-pairs");

    assertThat(single.run().settled()).isTrue();
    assertThat(List.of(single.plans, single.tasked.size(), single.writes)).containsOnly(0);
  }

  @Test
  void aSuccessorAndANewEngineFindNothingToDo() {
    region.run();
    int writes = region.writes;
    region.tasked.clear();

    region.replaceCnms();
    region.cnms.engineChanged();

    assertThat(region.run().settled()).isTrue();
    assertThat(region.tasked).isEmpty();
    assertThat(region.writes).isEqualTo(writes);
    assertThat(region.plans).isOne();
  }

  @Test
  void aFibreThatWouldCloseTheRingOpensOnlyAfterTheCutOneIsConfirmedShut() {
    moveTheGap(region);

    assertThat(region.run().unrouted()).isEmpty();
    assertThat(region.tasked).containsSubsequence("c3", "c1").containsSubsequence("c4", "c1");
  }

  @Test
  void aRepairIsFinishedWhereverTheCnmsDies() {
    for (int acts = 0; acts < 32; acts++) {
      FakeRegion ring = new FakeRegion(6, "all-pairs");
      moveTheGap(ring);
      ring.actsToLive = acts;

      assertThat(ring.run().unrouted()).isEmpty();
    }
  }

  /** Has a chain routed, which takes every transit, and then breaks the ring elsewhere. */
  private static void moveTheGap(FakeRegion ring) {
    ring.setCut(0, true);
    ring.run();
    ring.setCut(0, false);
    ring.setCut(3, true);
    ring.tasked.clear();
  }

  @Test
  void aChassisWithoutAManagerKeepsItsTrafficAndItsCeiling() {
    region.run();
    List<RemoteRoutes.Route> before = region.installed();
    Grant reserved = region.grants.get(new ChassisName("c2"));

    region.get("c2").managed = false;
    assertThat(region.run().unrouted()).isEmpty();
    assertThat(region.installed()).isEqualTo(before);
    assertThat(region.alarms)
        .extracting(Alarm::kind, Alarm::subject)
        .containsExactly(tuple("chassis-silent", "c2"));

    region.tasked.clear();
    region.setCut(4, true);
    region.run();
    assertThat(region.tasked).contains("c4", "c5").doesNotContain("c2");
    assertThat(region.grants).containsValue(reserved);

    region.get("c2").managed = true;
    assertThat(region.run().unrouted()).isEmpty();
    assertThat(region.alarms).isEmpty();
  }

  @Test
  void aChassisThatIsOffBlocksNothing() {
    region.run();

    region.get("c2").managed = false;
    region.setCut(1, true);
    region.setCut(2, true);

    assertThat(region.run().unrouted())
        .allMatch(
            pair ->
                pair.from().text().equals("c2")
                    || pair.to().equals(List.of(new ChassisName("c2"))));
    assertThat(region.alarms).extracting(Alarm::kind).containsExactly("chassis-silent");
  }

  @Test
  void aNewPrimaryThatLostItsCharterGetsItAgainAndNobodyElseDoes() {
    region.run();
    List<RemoteRoutes.Route> before = region.installed();
    FakeChassis c3 = region.get("c3");
    region.tasked.clear();

    c3.term = new Term(2);
    c3.charter = new Charter(0, c3.charter.fibres(), c3.charter.transits(), c3.charter.crossings());
    region.run();

    assertThat(region.tasked).containsExactly("c3");
    assertThat(region.installed()).isEqualTo(before);
  }

  @Test
  void lostRecordsAreRebuiltFromTheViewsWithNoRouteChanged() {
    region.run();
    List<RemoteRoutes.Route> before = region.installed();

    region.grants.clear();
    region.replaceCnms();

    assertThat(region.run().chassis()).allMatch(member -> member.confirmed() == 2);
    assertThat(region.installed()).isEqualTo(before);
  }

  @Test
  void anEngineThatWouldDeadlockTheRingChangesNothingUntilItIsReplaced() {
    Optional<RoutingEngine> sound = region.engine;
    region.engine = Optional.of(new Clockwise());

    region.run();
    assertThat(region.tasked).isEmpty();
    assertThat(region.plans).isOne();
    assertThat(region.alarms)
        .anyMatch(
            alarm ->
                alarm.kind().equals("region-routing-failed")
                    && alarm.message().contains("deadlock"));

    region.engine = sound;
    region.cnms.engineChanged();
    assertThat(region.run().unrouted()).isEmpty();
    assertThat(region.alarms).isEmpty();
  }

  /** Sends everything the same way round. */
  private static final class Clockwise implements RoutingEngine {
    @Override
    public String name() {
      return "clockwise";
    }

    @Override
    public RouteTables route(RoutingRequest request) {
      return request.installed();
    }

    @Override
    public Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request) {
      List<ChassisName> names = request.chassis().stream().map(RegionRequest.Member::name).toList();
      Map<ChassisName, ChassisRoutes> answer = new HashMap<>();
      for (RegionRequest.Member member : request.chassis()) {
        DeviceName chip = member.topology().switches().get(0).name();
        List<ChassisName> others =
            names.stream().filter(name -> !name.equals(member.name())).toList();
        RemoteRoutes remote =
            RemoteRoutes.of(
                IntStream.range(0, 3)
                    .mapToObj(in -> new RemoteRoutes.Route(chip.port(in), 3, others))
                    .toList());
        answer.put(member.name(), new ChassisRoutes(member.installed().local(), remote));
      }
      return answer;
    }
  }
}
