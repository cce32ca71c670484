package rioja.nms.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.driver.Exit;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.network.Overlay;
import rioja.fabric.routing.Turn;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;
import rioja.overlay.Terrain;
import rioja.simulation.Rig;

/** Networks that go round two sides of a triangle, whose ordinary routes are all direct. */
class DetoursTest {
  private static final int ENDPOINT = 0;
  private static final int ONWARD = 1;
  private static final int BACK = 2;
  private static final long DRAIN_MILLIS = 3 * 14;
  private static final String TRIANGLE =
      """
      format: 1
      idSize: 16
      templates:
        triangle:
          switches: {sw0: CPS-1848, sw1: {chip: %s, ports: 0..3}, sw2: CPS-1848}
          controllers: {ctl0: 0x00}
          endpoints: {ep0..2: 0x10}
          links:
            - [sw0:3, ctl0]
            - [sw0..2:0, ep0..2]
            - [sw0..1:1, sw1..2:2]
            - [sw2:1, sw0:2]
      chassis:
        c0: {template: triangle, number: 1}
      """;

  private final Map<Cell, Exit> held = new HashMap<>();
  private final List<String> steps = new ArrayList<>();
  private Overlay overlay = Overlay.NONE;
  private Rig rig;
  private Terrain terrain;

  @Test
  void anEntryThatNoPacketReachesMakesNoTurn() {
    bringUp("CPS-1848");
    hold(detourFrom(0));
    Turn halfWay = cell(1, BACK, 2).turnTo(ONWARD);
    assertThat(new Trails(terrain, held).allTurns()).contains(halfWay);

    held.put(cell(0, ENDPOINT, 2), Exit.port(BACK));

    assertThat(new Trails(terrain, held).allTurns()).doesNotContain(halfWay);
  }

  @Test
  void aPathMakesItsTurnAtASwitchThatCannotBeCovered() {
    bringUp("standard");
    hold(detourFrom(0));
    held.remove(cell(1, BACK, 2));

    assertThat(new Trails(terrain, held).allTurns()).contains(cell(1, BACK, 2).turnTo(ONWARD));
  }

  @Test
  void aLiftedPathDrainsBeforeAnotherWouldCloseACycleWithIt() {
    bringUp("CPS-1848");
    lay(0);

    assertThat(millisTo(() -> lay(0, 1))).isLessThan(DRAIN_MILLIS);
    assertThat(millisTo(() -> lay(1, 2))).isGreaterThanOrEqualTo(DRAIN_MILLIS);
  }

  @Test
  void theLastPathDrainsBeforeTheOrdinaryRoutesChange() {
    bringUp("CPS-1848");
    assertThat(millisTo(() -> withdraw("c0/sw1:0"))).isLessThan(DRAIN_MILLIS);
    lay(0);

    long millis =
        millisTo(
            () -> {
              lay();
              withdraw("c0/sw2:0");
            });

    assertThat(millis).isGreaterThanOrEqualTo(DRAIN_MILLIS);
  }

  @Test
  void aLiftedPathDrainsBeforeASwitchWithOneTableChangesItsExit() {
    bringUp("standard");
    held.put(cell(0, ENDPOINT, 2), Exit.port(ONWARD));
    Design none = new Design(terrain, new Paths(terrain, Set.of(), List.of(), null), Set.of());

    new Resurfacing(terrain, none, held, new Notebook()).lift(List.of(), cell(1, BACK, 2)::equals);

    assertThat(steps).containsExactly("write c0/sw0:0", "drain");
  }

  private void bringUp(String middleChip) {
    rig = new Rig(TRIANGLE.formatted(middleChip));
    rig.controller(0).host(() -> () -> Optional.of(overlay));
    terrain = new Terrain(rig.startAll(), new Gazetteer(rig.site()));
  }

  /** In simulated time. */
  private long millisTo(Runnable work) {
    rig.run(2 * DRAIN_MILLIS);
    long start = rig.nowMillis();
    work.run();
    return rig.nowMillis() - start;
  }

  /** Has the manager hold the detours from these switches, and no others. */
  private void lay(int... firsts) {
    overlay = new Overlay(IntStream.of(firsts).mapToObj(this::layer).toList(), List.of());
    rig.await("the overlay", rig.controller(0).overlaid()::isDone);
  }

  private Overlay.Layer layer(int first) {
    List<DeviceName> members =
        List.of(new DeviceName("c0/ep" + first), new DeviceName("c0/ep" + (first + 2) % 3));
    NetworkSpec spec =
        new NetworkSpec(
            new NetworkName("n" + first),
            members,
            Bandwidth.parse("1Gbps"),
            NetworkSpec.DEFAULT_PRIORITY,
            false);
    return new Overlay.Layer(spec, Cell.pack(detourFrom(first)));
  }

  private void withdraw(String endpointsPort) {
    long before = rig.twin().stats().routeChanges();
    rig.twin().cut(endpointsPort);
    rig.await("a route to go", () -> rig.twin().stats().routeChanges() > before);
  }

  /** From one switch's endpoint, by the next switch, to the endpoint of the third. */
  private Map<Cell, Integer> detourFrom(int first) {
    int last = (first + 2) % 3;
    Map<Cell, Integer> pins = new LinkedHashMap<>();
    pins.put(cell(first, ENDPOINT, last), ONWARD);
    pins.put(cell((first + 1) % 3, BACK, last), ONWARD);
    pins.put(cell(last, BACK, last), ENDPOINT);
    return pins;
  }

  private void hold(Map<Cell, Integer> pins) {
    pins.forEach((cell, port) -> held.put(cell, Exit.port(port)));
  }

  private static Cell cell(int at, int ingress, int toEndpoint) {
    return new Cell(
        new DeviceName("c0/sw" + at).port(ingress), new DeviceId(0x0110 + toEndpoint), false);
  }

  private final class Notebook implements Resurfacing.Hands {
    @Override
    public void write(Cell cell, Exit exit, Set<Turn> givenUp) {
      steps.add("write " + cell.ingress());
      held.put(cell, exit);
    }

    @Override
    public void drain() {
      steps.add("drain");
    }

    @Override
    public Set<Turn> draining() {
      return Set.of();
    }
  }
}
