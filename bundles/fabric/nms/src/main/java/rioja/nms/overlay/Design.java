package rioja.nms.overlay;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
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
  private final Set<List<Hop>> paths = new LinkedHashSet<>();
  private final Map<Cell, Integer> exits = new HashMap<>();
  private Turns turns;

  /** Takes the paths that work, and are safe beside the ordinary routes and those before them. */
  Design(Terrain terrain, List<Map<Cell, Integer>> networks, Set<Cell> screens) {
    this.terrain = terrain;
    this.screens = screens;
    turns = terrain.turns();
    for (Map<Cell, Integer> pins : networks) {
      pins.keySet().stream().filter(this::isEntrance).forEach(start -> admit(follow(start, pins)));
    }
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

  private boolean isEntrance(Cell cell) {
    return terrain.way(cell.ingress()).filter(way -> way.face() != Terrain.Face.TRUNK).isPresent();
  }

  /** Empty if the path is broken. */
  private List<Hop> follow(Cell start, Map<Cell, Integer> pins) {
    List<Hop> path = new ArrayList<>();
    Cell cell = start;
    while (pins.containsKey(cell) && !screens.contains(cell) && path.size() < pins.size()) {
      int port = pins.get(cell);
      Terrain.Way exit = terrain.way(cell.at().port(port)).orElse(null);
      if (exit == null || !terrain.allows(cell, exit) || exits.getOrDefault(cell, port) != port) {
        break;
      }
      path.add(new Hop(cell, port));
      if (exit.face() != Terrain.Face.TRUNK) {
        return path;
      }
      cell = cell.movedTo(exit.peer());
    }
    return List.of();
  }

  private void admit(List<Hop> path) {
    if (!path.isEmpty() && !paths.contains(path)) {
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
