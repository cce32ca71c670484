package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.PortRef;
import rioja.fabric.region.Transit;
import rioja.nms.Pace;
import rioja.twin.End;

/**
 * Seeded faults in a ring whose charters never change. After every write, the flows that the twin
 * really carries may make no transit but those of the charters.
 */
class CharterStormTest extends RegionScenario {
  private final Set<Transit> permitted = new HashSet<>();
  private final Set<String> cut = new TreeSet<>();
  private long routeChangesJudged;

  @ParameterizedTest
  @ValueSource(longs = {0, 3, 8})
  void repairsKeepToTheCharterAndAllPairsReturnWithTheLinks(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    bringUpJoined(RegionSites.ring(seed % 2 == 0 ? 16 : 8, seed % 4 >= 2, 3), Pace.DEFAULT);
    rig.crews().forEach(c -> permitted.addAll(bridging(c.name().text()).charter().transits()));
    rig.run(1000);
    twin.onWrite(write -> judgeTransits());

    for (int round = 0; round < 6; round++) {
      for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
        Runnable fault = fault(random);
        primary().afterTransactions(random.nextInt(60), fault);
        primary().manager().sweepNow();
        rig.run(2100);
      }
      rig.await("the roles", rig::rolesAgreed);
      converge();
      requireCutOffListed();
      requireThatANewManagerChangesNothing();
    }
    cut.forEach(twin::mend);
    rig.run(5000);
    rig.settle();
    requireJoined();
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("manySeeds")
  void theSameHoldsForManySeeds(long seed) {
    repairsKeepToTheCharterAndAllPairsReturnWithTheLinks(seed);
  }

  static IntStream manySeeds() {
    return IntStream.range(4, 120);
  }

  /** Never splits c0: port 4 of its central switches stays, and so does one link to each board. */
  private Runnable fault(SplittableRandom random) {
    int slot = random.nextInt(3);
    String port =
        List.of("c0/sw0:" + slot, "c0/sw1:" + slot, "c0/sw0:3", "c0/sw0:6", "c0/sw1:7")
            .get(random.nextInt(5));
    if (random.nextInt(5) == 0) {
      return () -> twin.reset("c0/s" + slot);
    }
    return () -> {
      boolean lastToBoard =
          port.endsWith(":" + slot)
              && (cut.contains("c0/sw0:" + slot) || cut.contains("c0/sw1:" + slot));
      if (cut.remove(port)) {
        twin.mend(port);
      } else if (!lastToBoard) {
        cut.add(port);
        twin.cut(port);
      }
    };
  }

  private void requireCutOffListed() {
    for (String from : referee.connectedEndpoints(crew("c0"))) {
      for (Crew other : rig.crews().subList(1, 3)) {
        boolean leaves =
            twin.path(from, other.chassis().ids().first().value()).stream().anyMatch(this::isFibre);
        assertThat(leaves || bridging("c0").cutOff().contains(other.name()))
            .as("%s has a route to %s, or that is listed", from, other.name())
            .isTrue();
      }
    }
  }

  private void requireThatANewManagerChangesNothing() {
    rig.run(1000);
    mark();
    primary().replaceManager();
    rig.settle();
    assertThat(sinceMark().routeChanges()).isZero();
    assertThat(bridging("c0").charter().version()).isPositive();
  }

  private void judgeTransits() {
    if (twin.stats().routeChanges() == routeChangesJudged) {
      return;
    }
    routeChangesJudged = twin.stats().routeChanges();
    int[] assigned =
        twin.endpoints().stream()
            .flatMapToInt(name -> twin.endpoint(name).assignedId().stream())
            .toArray();
    Map<End.Pin, Set<End.Pin>> waitsOn = new HashMap<>();
    for (String from : twin.endpoints()) {
      for (int id : assigned) {
        List<End.Pin> path = twin.path(from, id);
        for (int hop = 1; hop < path.size(); hop++) {
          waitsOn.computeIfAbsent(path.get(hop - 1), pin -> new HashSet<>()).add(path.get(hop));
        }
      }
    }
    waitsOn.keySet().stream()
        .filter(this::isFibre)
        .forEach(
            fibre ->
                follow(twin.peer(fibre.toString()).orElseThrow(), fibre, waitsOn, new HashSet<>()));
  }

  private void follow(
      End.Pin in, End.Pin channel, Map<End.Pin, Set<End.Pin>> waitsOn, Set<End.Pin> seen) {
    for (End.Pin next : waitsOn.getOrDefault(channel, Set.of())) {
      if (isFibre(next)) {
        assertThat(permitted)
            .contains(new Transit(PortRef.parse(in.toString()), PortRef.parse(next.toString())));
      } else if (seen.add(next)) {
        follow(in, next, waitsOn, seen);
      }
    }
  }

  private boolean isFibre(End.Pin pin) {
    return pin.port() >= 6;
  }
}
