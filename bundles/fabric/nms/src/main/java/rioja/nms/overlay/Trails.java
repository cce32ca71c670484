package rioja.nms.overlay;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.Turn;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;

/**
 * Where packets really go: by what a covered entry holds, and elsewhere by the ordinary routes. A
 * network's path may pass entries that are not covered, and a covered one may lie on no path.
 */
record Trails(Terrain terrain, Map<Cell, Exit> held) {
  /** The entries that packets meet, from this one onward. */
  Set<Cell> entriesFrom(Cell start) {
    Set<Cell> met = new HashSet<>();
    Optional<Cell> next = Optional.of(start);
    while (next.isPresent() && met.add(next.get())) {
      next = after(next.get());
    }
    return met;
  }

  Set<Turn> turnsFrom(Cell start) {
    Set<Turn> turns = new HashSet<>();
    for (Cell cell : entriesFrom(start)) {
      exit(cell).ifPresent(port -> turns.add(cell.turnTo(port)));
    }
    return turns;
  }

  /** The turns of all packets, wherever they come in, for whose ID some entry is covered. */
  Set<Turn> allTurns() {
    Set<Cell> destinations =
        new TreeSet<>(Comparator.comparing(Cell::id).thenComparing(Cell::remote));
    destinations.addAll(held.keySet());
    Set<Turn> turns = new HashSet<>();
    for (Terrain.Way way : terrain.ways()) {
      if (way.face() != Terrain.Face.TRUNK) {
        destinations.forEach(cell -> turns.addAll(turnsFrom(cell.movedTo(way.port()))));
      }
    }
    return turns;
  }

  private Optional<Cell> after(Cell cell) {
    OptionalInt port = exit(cell);
    return port.isEmpty()
        ? Optional.empty()
        : terrain
            .way(cell.at().port(port.getAsInt()))
            .filter(way -> way.face() == Terrain.Face.TRUNK)
            .map(way -> cell.movedTo(way.peer()));
  }

  private OptionalInt exit(Cell cell) {
    Exit exit = held.get(cell);
    if (exit == null) {
      return terrain.ordinaryExit(cell);
    }
    return exit instanceof Exit.Port port ? OptionalInt.of(port.number()) : OptionalInt.empty();
  }
}
