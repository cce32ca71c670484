package rioja.nms.overlay;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.Turn;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/**
 * What the covered entries should hold. A network's path is laid from where it enters the chassis
 * to where it leaves, or not at all, so no packet ever falls from it onto a turn that nobody
 * checked.
 */
final class Design {
  /** One entry of a path. */
  record Hop(Cell cell, int port) {
    Turn turn() {
      return cell.turnTo(port);
    }
  }

  private final Terrain terrain;
  private final Set<Cell> screens;
  private final List<List<Hop>> paths = new ArrayList<>();
  private final Map<Cell, Integer> exits = new HashMap<>();
  private Turns turns;

  /** Takes the paths that are safe beside the ordinary routes and those before them. */
  Design(Terrain terrain, Paths wanted, Set<Cell> screens) {
    this.terrain = terrain;
    this.screens = screens;
    turns = terrain.turns();
    wanted.distinct().forEach(this::admit);
  }

  Collection<List<Hop>> paths() {
    return paths;
  }

  /** With the ordinary ones. */
  Turns turns() {
    return turns;
  }

  boolean pins(Cell cell) {
    return exits.containsKey(cell);
  }

  /** What an entry holds while no path runs through it. */
  Exit atRest(Cell cell) {
    OptionalInt ordinary =
        screens.contains(cell) ? OptionalInt.empty() : terrain.ordinaryExit(cell);
    return ordinary.isPresent() ? Exit.port(ordinary.getAsInt()) : Exit.DROP;
  }

  private void admit(List<Hop> path) {
    if (path.stream().allMatch(hop -> exits.getOrDefault(hop.cell(), hop.port()) == hop.port())) {
      turns
          .withAll(path.stream().map(Hop::turn).toList())
          .ifPresent(
              safe -> {
                turns = safe;
                paths.add(path);
                path.forEach(hop -> exits.put(hop.cell(), hop.port()));
              });
    }
  }
}
