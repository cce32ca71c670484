package rioja.nms.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/** A ring of three switches. Switch n has the endpoint with ID n at port 0. */
class WriteOrderTest {
  private static final int CLOCKWISE = 1;
  private static final int BACK = 2;
  private static final Topology RING =
      new Topology(
          IntStream.range(0, 3)
              .mapToObj(n -> new Topology.Node(chip(n), new TableShape.Flat(new DeviceId(0xFF))))
              .toList(),
          IntStream.range(0, 3)
              .mapToObj(n -> new Topology.Trunk(chip(n).port(CLOCKWISE), chip(n + 1).port(BACK), 1))
              .toList(),
          IntStream.range(0, 3)
              .mapToObj(n -> new Topology.Destination(new DeviceId(n), chip(n).port(0), false))
              .toList());

  @Test
  void tablesThatAreRightAreNotWritten() {
    assertThat(steps(longWayFrom(0), longWayFrom(0), Set.of())).isEmpty();
  }

  @Test
  void aRouteIsWrittenFromItsDestinationOutwards() {
    Map<Entry, Integer> before = longWayFrom(0);
    before.keySet().removeIf(entry -> entry.destination().value() == 2);

    assertThat(steps(before, longWayFrom(0), Set.of()))
        .containsExactly(write(2, 2, 0), write(1, 2, CLOCKWISE), write(0, 2, CLOCKWISE));
  }

  @Test
  void aTurnThatWouldCloseACycleWaitsUntilTheOldOneHasDrained() {
    assertThat(steps(longWayFrom(0, 1), longWayFrom(1, 2), Set.of()))
        .containsSubsequence(write(0, 2, BACK), new WriteOrder.Drain(), write(2, 1, CLOCKWISE));
  }

  @Test
  void aTurnThatAnEarlierChangeWithdrewStillCounts() {
    Set<Turn> draining = Set.of(new Turn(chip(1), BACK, CLOCKWISE));

    assertThat(steps(longWayFrom(1), longWayFrom(1, 2), Set.of()))
        .containsExactly(write(2, 1, CLOCKWISE));
    assertThat(steps(longWayFrom(1), longWayFrom(1, 2), draining))
        .containsSubsequence(new WriteOrder.Drain(), write(2, 1, CLOCKWISE));
  }

  @Test
  void tablesWithACycleAreRefused() {
    assertThatThrownBy(() -> steps(longWayFrom(), longWayFrom(0, 1, 2), Set.of()))
        .hasMessageContaining("dependency cycle");
  }

  /** Direct routes, except that these switches send everything clockwise. */
  private static Map<Entry, Integer> longWayFrom(int... switches) {
    Map<Entry, Integer> exits = new HashMap<>();
    for (int n = 0; n < 3; n++) {
      exits.put(entry(n, n), 0);
      exits.put(entry(n, n + 1), CLOCKWISE);
      exits.put(entry(n, n + 2), BACK);
    }
    IntStream.of(switches).forEach(n -> exits.put(entry(n, n + 2), CLOCKWISE));
    return exits;
  }

  private static List<WriteOrder.Step> steps(
      Map<Entry, Integer> before, Map<Entry, Integer> after, Set<Turn> draining) {
    Map<Entry, Set<Exit>> held = new HashMap<>();
    after.keySet().forEach(entry -> held.put(entry, Set.of(Exit.DROP)));
    before.forEach((entry, port) -> held.put(entry, Set.of(Exit.port(port))));
    return WriteOrder.of(RING, held, new RouteTables(after), draining).steps();
  }

  private static WriteOrder.Step write(int at, int id, int port) {
    return new WriteOrder.Write(entry(at, id), Exit.port(port));
  }

  private static Entry entry(int at, int id) {
    return new Entry(chip(at), new DeviceId(id % 3));
  }

  private static DeviceName chip(int n) {
    return new DeviceName("c0/sw" + n % 3);
  }
}
