package rioja.routing.astar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Turn;

/** Two ways from a to d: through b, by port 1, and through c, by port 2. */
class AStarEngineTest {
  private static final Turn THROUGH_B = new Turn(name("b"), 0, 1);
  private static final Turn THROUGH_C = new Turn(name("c"), 0, 1);
  private static final Destination SOURCE = new Destination(new DeviceId(1), port("a:0"), false);

  private final Set<Turn> permitted = new HashSet<>(Set.of(THROUGH_B, THROUGH_C));
  private final List<Destination> targets =
      IntStream.range(4, 8)
          .mapToObj(n -> new Destination(new DeviceId(n), port("d:" + n), false))
          .toList();
  private BiPredicate<DeviceId, DeviceId> wanted = (from, to) -> from.equals(SOURCE.id());
  private RouteTables installed = RouteTables.EMPTY;
  private int weightThroughB = 1;
  private int highestIdAtB = 0xFF;

  @Test
  void tiesGoToTheLeastLoadedLink() {
    assertThat(exitsAtA()).containsExactlyInAnyOrder(1, 1, 2, 2);
  }

  @Test
  void aHeavyLinkIsAvoided() {
    weightThroughB = 2;
    assertThat(exitsAtA()).containsExactly(2, 2, 2, 2);
  }

  @Test
  void onlyPermittedTurnsAreTaken() {
    permitted.remove(THROUGH_C);
    assertThat(exitsAtA()).containsExactly(1, 1, 1, 1);
  }

  @Test
  void aPairWithNoPermittedWayIsLeftOut() {
    permitted.clear();
    assertThat(exitsAtA()).isEmpty();
  }

  @Test
  void aSwitchIsGivenNoIdThatItsTableCannotHold() {
    highestIdAtB = 3;
    assertThat(exitsAtA()).containsExactly(2, 2, 2, 2);
  }

  @Test
  void onlyWantedPairsAreRouted() {
    wanted = (from, to) -> from.equals(SOURCE.id()) && to.value() == 5;
    assertThat(exitsAtA()).hasSize(1);
  }

  @Test
  void anInstalledRouteIsKeptWhileItWorksEvenIfItIsLonger() {
    permitted.remove(THROUGH_C);
    installed = route();
    permitted.add(THROUGH_C);
    weightThroughB = 5;
    assertThat(route()).isEqualTo(installed);

    permitted.remove(THROUGH_B);
    assertThat(exitsAtA()).containsExactly(2, 2, 2, 2);
  }

  @Test
  void anInstalledLoopIsReplaced() {
    DeviceId id = targets.get(0).id();
    installed =
        new RouteTables(
            Map.of(
                new RouteTables.Entry(name("a"), id), 1, new RouteTables.Entry(name("b"), id), 0));
    assertThat(route().path(topology(), name("a"), targets.get(0))).hasSize(3);
  }

  private List<Integer> exitsAtA() {
    RouteTables tables = route();
    return targets.stream()
        .flatMap(target -> tables.exit(name("a"), target.id()).stream())
        .map(PortRef::number)
        .toList();
  }

  private RouteTables route() {
    return new AStarEngine().route(new RoutingRequest(topology(), wanted, permitted, installed));
  }

  private Topology topology() {
    List<Destination> destinations = new ArrayList<>(targets);
    destinations.add(SOURCE);
    return new Topology(
        List.of(chip("a", 0xFF), chip("b", highestIdAtB), chip("c", 0xFF), chip("d", 0xFF)),
        List.of(
            new Topology.Trunk(port("a:1"), port("b:0"), weightThroughB),
            new Topology.Trunk(port("a:2"), port("c:0"), 1),
            new Topology.Trunk(port("b:1"), port("d:1"), 1),
            new Topology.Trunk(port("c:1"), port("d:2"), 1)),
        destinations);
  }

  private static Topology.Node chip(String name, int highestId) {
    return new Topology.Node(name(name), new TableShape.Flat(new DeviceId(highestId)));
  }

  private static DeviceName name(String chip) {
    return new DeviceName("c0/" + chip);
  }

  private static PortRef port(String text) {
    return PortRef.parse("c0/" + text);
  }
}
