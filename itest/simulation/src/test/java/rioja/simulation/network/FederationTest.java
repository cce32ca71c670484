package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Order;
import rioja.simulation.Controller;
import rioja.simulation.RegionSites;

class FederationTest extends NetworkScenario {
  @Test
  void aCreationIsFinishedOrUndoneWhereverItsCoordinatorDies() {
    bringUp(ring(16, 2, 1));
    NetworkSpec across = spec("across", "c0/s0/ep0 c1/s0/ep0", "1Gbps");
    Set<List<String>> outcomes = new HashSet<>();

    for (int step = 0;
        strike(step, this::kill, Order.create(across, false), Optional.of(across));
        step++) {
      outcomes.add(active(true));
      client.accepted().forEach(this::delete);
      requireNothingLeft();
    }

    assertThat(outcomes).containsExactlyInAnyOrder(List.of(), List.of("across"));
  }

  @Test
  @Tag("long")
  void soIsAChangeThatMovesToAnotherRegionAndADeletion() {
    bringUp(ring(8, 3, 1));
    NetworkSpec across = spec("across", "c0/s0/ep0 c1/s0/ep0", "1Gbps");
    NetworkSpec moved = spec("across", "c0/s0/ep0 c2/s0/ep0", "1Gbps");
    Order move =
        Order.update(across.name(), new NetworkChange(moved.members(), null, null, null), false);
    for (Order order : List.of(move, Order.delete(across.name(), false))) {
      Set<List<NetworkSpec>> outcomes = new HashSet<>();
      boolean struck = true;
      for (int step = 0; struck; step++) {
        create(across);
        struck =
            strike(step, this::kill, order, Optional.of(moved).filter(any -> order.equals(move)));
        active(true);
        outcomes.add(client.accepted());
        client.accepted().forEach(this::delete);
        requireNothingLeft();
      }
      assertThat(outcomes).hasSize(2);
    }
  }

  @Test
  @Tag("long")
  void aHolderThatStallsAtAnyStepCannotOverbookWhatItsSuccessorTakes() {
    bringUp(RegionSites.of(16, false, 2, "[c0/sw0:6, c1/sw0:6]") + regions(2, 1));
    NetworkSpec slow = spec("slow", "c0/s0/ep0 c1/s0/ep0", "3Gbps");
    NetworkSpec rival = spec("rival", "c0/s1/ep0 c1/s1/ep0", "3Gbps");
    List<CompletableFuture<NetworkState>> rivals = new ArrayList<>();
    Consumer<Node> stall =
        node -> {
          world.mutex().lapse();
          rivals.add(
              client.submit(
                  world.provinces().get(1), Order.create(rival, false), Optional.of(rival)));
          node.strands().stall(1000);
        };
    Set<List<String>> outcomes = new HashSet<>();

    for (int step = 0; strike(step, stall, Order.create(slow, false), Optional.of(slow)); step++) {
      outcomes.add(active(true));
      client.accepted().forEach(this::delete);
      requireNothingLeft();
    }

    assertThat(rivals).anyMatch(each -> !each.isCompletedExceptionally());
    assertThat(outcomes).contains(List.of("slow"), List.of("rival"));
  }

  @ParameterizedTest
  @CsvSource({"16, 3, 2", "8, 2, 3"})
  void anyChassisOfARingCanBeJoined(int idBits, int regions, int size) {
    bringUp(ring(idBits, regions, size));
    joinAllPairs();
  }

  @ParameterizedTest
  @CsvSource({"8, 3, 3", "16, 3, 3", "16, 2, 2", "16, 2, 3", "16, 4, 2"})
  @Tag("long")
  void soCanThoseOfOtherRings(int idBits, int regions, int size) {
    bringUp(ring(idBits, regions, size));
    joinAllPairs();
  }

  /** Each region is a ring, and its last chassis has a fibre to the first of the next. */
  @ParameterizedTest
  @CsvSource({"16, 3, 2", "16, 3, 3", "8, 3, 3", "16, 2, 3"})
  @Tag("long")
  void soCanThoseOfARingOfRings(int idBits, int regions, int size) {
    List<String> fibres = new ArrayList<>();
    for (int n = 0; n < regions * size; n++) {
      fibres.add("[c%d/sw0:6, c%d/sw1:7]".formatted(n, n / size * size + (n + 1) % size));
      if (n % size == size - 1) {
        fibres.add("[c%d/sw0:7, c%d/sw1:6]".formatted(n, (n + 1) % (regions * size)));
      }
    }
    bringUp(
        RegionSites.of(idBits, false, regions * size, fibres.toArray(String[]::new))
            + regions(regions, size));
    joinAllPairs();
  }

  /** The networks stay, so each must find its way among the entries of all before it. */
  private void joinAllPairs() {
    int chassis = world.site().chassis().size();
    for (int a = 0; a < chassis; a++) {
      for (int b = a + 1; b < chassis; b++) {
        create(
            spec(
                "n%d-%d".formatted(a, b),
                "c%d/s%d/ep0 c%d/s%d/ep1".formatted(a, b % 3, b, a % 3),
                "10Mbps"));
      }
    }
    String everywhere =
        IntStream.range(0, chassis).mapToObj(n -> "c" + n + "/s0").collect(Collectors.joining(" "));
    create(spec("all", everywhere, "10Mbps"));
    assertThat(active(true)).hasSize(1 + chassis * (chassis - 1) / 2);
  }

  /** Gives the first region an order, and says whether its CNMS took so many steps. */
  private boolean strike(
      int step, Consumer<Node> fault, Order order, Optional<NetworkSpec> outcome) {
    Province home = world.provinces().get(0);
    List<String> struck = new ArrayList<>();
    world
        .hazards()
        .arm(
            step,
            home.cnms()::equals,
            (node, where) -> {
              struck.add(where);
              fault.accept(node);
            });
    CompletableFuture<NetworkState> answer = client.submit(home, order, outcome);
    world.await("the answers", () -> answer.isDone() && client.idle());
    world.hazards().disarm();
    world.rig().controllers().forEach(Controller::start);
    world.converge();
    return !struck.isEmpty();
  }

  private void kill(Node node) {
    node.controller().kill();
  }
}
