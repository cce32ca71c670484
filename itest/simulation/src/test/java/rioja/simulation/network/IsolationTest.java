package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;
import rioja.simulation.Controller;
import rioja.simulation.RegionSites;

class IsolationTest extends NetworkScenario {
  /** Judged by the twin's own packets, so that it does not rest on the judge either. */
  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3, 4, 5})
  void isolationCutsExactlyThePairsThatItParts(long seed) {
    bringUp(NetworkSimulation.randomSite(new SplittableRandom(seed)));
    RandomOrders orders = new RandomOrders(world, client);
    Set<List<DeviceName>> ordinary = delivered(orders.payload());
    int granted = 0;
    for (int n = 0; n < 12; n++) {
      CompletableFuture<NetworkState> answer =
          client.accepted().size() > 1
              ? client.delete(world.pick(client.accepted()), false)
              : client.create(orders.spec(true), false);
      world.await("an answer", answer::isDone);
      granted += answer.isCompletedExceptionally() ? 0 : 1;

      Set<List<DeviceName>> expected = new HashSet<>(ordinary);
      for (NetworkSpec each : client.accepted()) {
        expected.addAll(pairs(each.members()).toList());
        expected.removeIf(
            pair -> each.members().contains(pair.get(0)) != each.members().contains(pair.get(1)));
      }
      assertThat(delivered(orders.payload())).isEqualTo(expected);
    }
    assertThat(granted).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"8, c0/s0 c1/s1 c2/s2", "16, c0 c2", "16, c1/s0"})
  void theCheckPassesAndControllersStillReachTheMembers(int idBits, String members) {
    bringUp(ring(idBits, 2, 2));
    NetworkSpec apart = isolated("apart", members);

    create(apart);

    assertThat(active(true)).containsExactly("apart");
    referee.requireCleanCheck();
    for (DeviceName member : apart.members()) {
      assertThat(world.twin().delivers(member.chassis() + "/ctl0", member.text())).isTrue();
      assertThat(world.twin().delivers(member.text(), member.chassis() + "/ctl1")).isTrue();
    }
    delete(apart);
    requireNothingLeft();
  }

  @Test
  void aRefusalNamesTheNeighboursThatShareASixteenBitEntry() {
    bringUp(RegionSites.pair(16));

    assertThat(refusalOf(isolated("apart", "c0 c1/s0 c1/s1")))
        .endsWith("would leak: c1/s2/ep0, c1/s2/ep1");
    requireNothingLeft();
  }

  @Test
  void aRefusalNamesTheEndpointsOnFlatSwitches() {
    bringUp(RegionSites.of(8, true, 1));

    assertThat(refusalOf(isolated("apart", "c0/s0")))
        .contains("one table", "would leak: c0/s0/ep0");
  }

  @Test
  void noNetworkMayHaveMembersOnBothSidesWhicheverComesFirst() {
    bringUp(ring(8, 2, 2));
    NetworkSpec apart = isolated("apart", "c0/s0 c1/s0");
    NetworkSpec bridge = spec("bridge", "c1/s0/ep0 c2/s1/ep0", "1Gbps");

    create(apart);
    assertThat(refusalOf(bridge)).contains("the isolated network apart keeps them apart");
    create(spec("inside", "c0/s0/ep0 c1/s0/ep1", "1Gbps"));
    delete(apart);
    create(bridge);

    assertThat(refusalOf(apart)).contains("bridge joins c1/s0/ep0 to c2/s1/ep0");
    assertThat(active(true)).containsExactly("bridge", "inside");
  }

  @Test
  void aNetworkIsNotCalledIsolatedWhileAChassisCannotScreenIt() {
    bringUp(ring(8, 1, 3));
    NetworkSpec open = spec("open", "c0/s0 c1/s0", "100Mbps");
    create(open);
    world.rig().crew("c2").controllers().forEach(Controller::kill);
    world.rig().run(12_000);

    NetworkChange isolate = new NetworkChange(null, null, null, true);
    assertThatThrownBy(() -> world.outcome(client.update(open, isolate, false)))
        .hasMessageContaining("c2 has no manager");
  }

  @Test
  void noMemberLeavesWhileItsChassisCannotShutItOut() {
    bringUp(ring(8, 1, 3));
    NetworkSpec apart = isolated("apart", "c0/s0 c1/s0 c2/s0");
    create(apart);
    world.rig().crew("c2").controllers().forEach(Controller::kill);
    world.rig().run(12_000);

    List<DeviceName> fewer = isolated("apart", "c0/s0 c1/s0").members();
    NetworkChange shrink = new NetworkChange(fewer, null, null, null);
    assertThatThrownBy(() -> world.outcome(client.update(apart, shrink, false)))
        .hasMessageContaining("c2 has no manager");
  }

  private Set<List<DeviceName>> delivered(List<DeviceName> endpoints) {
    return pairs(endpoints)
        .filter(pair -> world.twin().delivers(pair.get(0).text(), pair.get(1).text()))
        .collect(Collectors.toSet());
  }

  private static Stream<List<DeviceName>> pairs(List<DeviceName> all) {
    return all.stream()
        .flatMap(from -> all.stream().filter(to -> !to.equals(from)).map(to -> List.of(from, to)));
  }
}
