package rioja.nms.overlay;
import java.util.Comparator;
import java.util.TreeSet;
import rioja.fabric.routing.Turn;
import rioja.fabric.driver.Exit;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;

/**
 * Where packets really go: by what a covered entry holds, and elsewhere by the ordinary routes. A
 * network's path may pass entries that are not covered, and a covered one may lie on no path.
 */
record Trails(Terrain terrain, Map<Cell, Exit> held) {
  /** The turns that packets take from an entry onward. */
  Set<Turn> from(Cell start) {
    Set<Turn> turns = new LinkedHashSet<>();
    Optional<Cell> next = Optional.of(start);
    while (next.isPresent()) {
      Cell cell = next.get();
      OptionalInt port = exit(cell);
      if (port.isEmpty() || !turns.add(cell.turnTo(port.getAsInt()))) {
        break;
      }
      next =
          terrain
              .way(cell.at().port(port.getAsInt()))
              .filter(way -> way.face() == Terrain.Face.TRUNK)
              .map(way -> cell.movedTo(way.peer()));
    }
    return turns;
  }

  /** The turns of all packets, wherever they come in, for whose ID some entry is covered. */
  Set<Turn> all() {
    Set<Cell> destinations = new TreeSet<>(Comparator.comparing(Cell::id).thenComparing(Cell::remote));
    destinations.addAll(held.keySet());
    Set<Turn> turns = new HashSet<>();
    for (Terrain.Way way : terrain.ways()) {
      if (way.face() != Terrain.Face.TRUNK) {
        destinations.forEach(cell -> turns.addAll(from(cell.movedTo(way.port()))));
      }
    }
    return turns;
  }

  private OptionalInt exit(Cell cell) {
    Exit exit = held.get(cell);
    if (exit == null) {
      return terrain.ordinaryExit(cell);
    }
    return exit instanceof Exit.Port port ? OptionalInt.of(port.number()) : OptionalInt.empty();
  }
}
