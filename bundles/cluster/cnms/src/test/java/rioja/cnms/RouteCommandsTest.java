package rioja.cnms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionRoute;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.RemoteRoutes;
import rioja.platform.RefusedException;

class RouteCommandsTest {
  private final FakeRegion region = new FakeRegion(6, "on-demand");

  @BeforeEach
  void openTheFibres() {
    region.run();
    region.tasked.clear();
  }

  private static void assertRefused(
      CompletableFuture<?> reply, RefusedException.Reason reason, String... words) {
    assertThatThrownBy(() -> reply.getNow(null))
        .cause()
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            RefusedException.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
  }

  @Test
  void aRouteGoesOnlyToTheChassisOnItsPathAndRepeatingItIsHarmless() {
    assertThat(region.installed()).isEmpty();

    RegionRoute route = region.add("c2/ep", "0x0101").getNow(null);

    assertThat(route.paths())
        .hasSize(2)
        .allMatch(path -> path.gap() == null && path.fibres().size() == path.chassis().size() - 1);
    assertThat(region.tasked)
        .containsExactlyInAnyOrderElementsOf(
            route.paths().stream()
                .flatMap(path -> path.chassis().stream())
                .map(ChassisName::text)
                .distinct()
                .toList());
    assertThat(route.paths().get(0).alsoOpens())
        .containsExactly("c0/ep also reaches every other endpoint of c2");
    int writes = region.writes;
    assertThat(region.add("c0/ep", "c2/ep")).isCompletedWithValue(route);
    assertThat(region.writes).isEqualTo(writes);
  }

  @Test
  void aSharedEntryStaysUntilItsLastUserGoes() {
    region.add("c0/ep", "c2/ep");
    List<RemoteRoutes.Route> one = region.installed();

    RegionRoute second = region.add("c0/ep", "c2/ctl0").getNow(null);
    assertThat(second.paths().get(0).entries()).isNotEmpty().allMatch(entry -> entry.users() == 2);

    assertThat(region.remove("c2/ctl0", "c0/ep")).isCompletedWithValue(true);
    assertThat(region.installed()).isEqualTo(one);
    assertThat(region.remove("c2/ctl0", "c0/ep")).isCompletedWithValue(false);
    region.remove("c0/ep", "c2/ep");
    assertThat(region.installed()).isEmpty();
    assertThat(region.cnms.routes()).isEmpty();
    assertThat(region.events)
        .filteredOn(kind -> kind.startsWith("route-"))
        .containsExactly("route-added", "route-added", "route-removed", "route-removed");
  }

  @Test
  void aCommandTakesEffectEverywhereOrNowhereWhereverTheCnmsDies() {
    Set<Boolean> outcomes = new HashSet<>();
    for (int acts = 0; acts < 24; acts++) {
      FakeRegion ring = new FakeRegion(6, "on-demand");
      ring.run();
      ring.actsToLive = acts;
      ring.add("c0/ep", "c3/ep");
      boolean stored = !ring.routes.isEmpty();
      outcomes.add(stored);
      assertThat(ring.installed().isEmpty()).isEqualTo(!stored);
      assertThat(ring.cnms.state().unrouted()).isEmpty();

      ring.actsToLive = acts;
      ring.remove("c0/ep", "c3/ep");
      assertThat(ring.installed().isEmpty()).isEqualTo(ring.routes.isEmpty());
      assertThat(ring.cnms.state().unrouted()).isEmpty();
    }
    assertThat(outcomes).containsExactlyInAnyOrder(true, false);
  }

  @Test
  void aGapIsNamedAndNothingChanges() {
    region.setCut(1, true);
    region.setCut(2, true);
    region.run();
    int writes = region.writes;

    assertRefused(
        region.add("c0/ep", "c2/ep"),
        RefusedException.Reason.CONFLICT,
        "out of c2",
        "c1/sw0:3 - c2/sw0:2 is down",
        "c2/sw0:3 - c3/sw0:2 is down");
    assertThat(region.writes).isEqualTo(writes);
  }

  @Test
  void aSilentChassisOnThePathRefusesEitherCommand() {
    region.add("c0/ep", "c1/ep");
    region.get("c1").managed = false;
    int writes = region.writes;

    assertRefused(
        region.add("c1/ep", "c2/ep"), RefusedException.Reason.UNAVAILABLE, "no NMS answers in c1");
    assertRefused(
        region.remove("c0/ep", "c1/ep"),
        RefusedException.Reason.UNAVAILABLE,
        "no NMS answers in c1");
    assertThat(region.writes).isEqualTo(writes);
    assertThat(region.add("c3/ep", "c4/ep")).isCompleted();
  }

  @Test
  void aChassisWhoseManagerIsStalledRefusesACommandBeforeItIsStored() {
    region.get("c1").stalled = true;
    assertRefused(
        region.add("c0/ep", "c1/ep"), RefusedException.Reason.UNAVAILABLE, "no NMS answers in c1");
    assertThat(region.routes).isEmpty();
    assertThat(region.installed()).isEmpty();
  }

  @Test
  void aChassisThatLacksTheLatestSiteHoldsUpNoAnswer() {
    region.get("c4").siteRevision = 0;
    assertThat(region.add("c0/ep", "c1/ep")).isCompleted();
    assertThat(region.cnms.state().settled()).isFalse();
  }

  @Test
  void aRemovalThatNoManagerCanCarryOutIsNotCalledDone() {
    region.add("c0/ep", "c1/ep");
    region.chassis.values().forEach(each -> each.managed = false);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> region.remove("c0/ep", "c1/ep").getNow(null))
          .hasMessageContaining("is stored");
    }
    assertThat(region.installed()).isNotEmpty();
    region.chassis.values().forEach(each -> each.managed = true);
    region.run();
    assertThat(region.installed()).isEmpty();
  }

  @Test
  void aRouteFollowsARepair() {
    region.add("c0/ep", "c1/ep");

    region.setCut(0, true);
    region.run();

    assertThat(region.cnms.routes().get(0).paths())
        .allMatch(path -> path.gap() == null && path.chassis().size() == 6);
  }

  @Test
  void badInputAndTheOtherPolicyAreRefusedAtOnce() {
    assertThatThrownBy(() -> region.add("c0/ep", "c9/ep"))
        .hasMessageContaining("no endpoint 'c9/ep'");
    assertThatThrownBy(() -> region.add("c0/ep", "257")).hasMessageContaining("both are c0/ep");
    assertThatThrownBy(() -> new FakeRegion(2, "all-pairs").add("c0/ep", "c1/ep"))
        .hasMessageContaining("routes all pairs");
  }
}
