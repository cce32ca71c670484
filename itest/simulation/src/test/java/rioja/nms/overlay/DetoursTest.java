package rioja.nms.overlay;
import rioja.fabric.DeviceName;
import rioja.fabric.DeviceId;
import rioja.fabric.routing.Turn;
import rioja.fabric.driver.Exit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;
import rioja.overlay.Terrain;
import rioja.simulation.Rig;

/** Networks that go round two sides of a triangle, whose ordinary routes are all direct. */
class DetoursTest {
  private static final int ENDPOINT = 0;
  private static final int ONWARD = 1;
  private static final int BACK = 2;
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
  private Terrain terrain;

  @Test
  void anEntryThatNoPacketReachesMakesNoTurn() {
    bringUp("CPS-1848");
    hold(detourFrom(0));
    Turn halfWay = cell(1, BACK, 2).turnTo(ONWARD);
    assertThat(new Trails(terrain, held).all()).contains(halfWay);

    held.put(cell(0, ENDPOINT, 2), Exit.port(BACK));

    assertThat(new Trails(terrain, held).all()).doesNotContain(halfWay);
  }

  @Test
  void aPathMakesItsTurnAtASwitchThatCannotBeCovered() {
    bringUp("standard");
    hold(detourFrom(0));
    held.remove(cell(1, BACK, 2));

    assertThat(new Trails(terrain, held).all()).contains(cell(1, BACK, 2).turnTo(ONWARD));
  }

  @Test
  void aLiftedPathDrainsBeforeAnotherWouldCloseACycleWithIt() {
    bringUp("CPS-1848");
    hold(detourFrom(0));
    hold(detourFrom(1));
    detourFrom(2).keySet().forEach(cell -> held.put(cell, ordinary(cell)));
    Paths wanted = new Paths(terrain, Set.of(), List.of(detourFrom(1), detourFrom(2)), null);
    Resurfacing change =
        new Resurfacing(terrain, new Design(terrain, wanted, Set.of()), held, new Notebook());

    change.lift(List.of(), any -> false);
    change.lay(Set.of());

    assertThat(steps).containsExactly("write c0/sw0:0", "drain", "write c0/sw2:0");
  }

  private void bringUp(String middleChip) {
    Rig rig = new Rig(TRIANGLE.formatted(middleChip));
    terrain = new Terrain(rig.startAll(), new Gazetteer(rig.site()));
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

  private Exit ordinary(Cell cell) {
    return Exit.port(terrain.ordinaryExit(cell).orElseThrow());
  }

  private static Cell cell(int at, int ingress, int toEndpoint) {
    return new Cell(
        new DeviceName("c0/sw" + at).port(ingress), new DeviceId(0x0110 + toEndpoint), false);
  }

  private final class Notebook implements Resurfacing.Hands {
    private final Set<Turn> draining = new HashSet<>();

    @Override
    public void write(Cell cell, Exit exit, Set<Turn> givenUp) {
      steps.add("write " + cell.ingress());
      held.put(cell, exit);
      draining.addAll(givenUp);
    }

    @Override
    public void drain() {
      steps.add("drain");
      draining.clear();
    }

    @Override
    public Set<Turn> draining() {
      return draining;
    }
  }
}
