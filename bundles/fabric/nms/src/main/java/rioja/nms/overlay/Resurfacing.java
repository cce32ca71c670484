package rioja.nms.overlay;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.Turn;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/**
 * One change of the covered entries, around one change of the ordinary routes: {@link #lift} comes
 * before that, and {@link #lay} after it.
 */
final class Resurfacing {
  /** How a change reaches the switches. */
  interface Hands {
    /** Packets that the entry has already sent on may still take the turns that it gives up. */
    void write(Cell cell, Exit exit, Set<Turn> givenUp);

    /** Waits until no packet can be left on a path that was lifted. */
    void drain();

    /** The turns of those paths, while one can. */
    Set<Turn> draining();
  }

  private final Terrain terrain;
  private final Design design;
  private final Map<Cell, Exit> held;
  private final Trails trails;
  private final Hands hands;
  private int writes;

  Resurfacing(Terrain terrain, Design design, Map<Cell, Exit> held, Hands hands) {
    this.terrain = terrain;
    this.design = design;
    this.held = held;
    this.hands = hands;
    trails = new Trails(terrain, held);
  }

  /**
   * Takes up every path that is not wanted, or that cannot stay while the ordinary routes change.
   *
   * @param phases the ordinary turns between one drain and the next
   * @param rewritten the entries whose ordinary exit changes
   */
  void lift(List<Set<Turn>> phases, Predicate<Cell> rewritten) {
    List<Turns> stages =
        new ArrayList<>(phases.stream().map(terrain.turns().cleared()::assuming).toList());
    Set<Cell> staying = admitLaidPaths(stages, rewritten);
    Function<Cell, Exit> meanwhile = cell -> rewritten.test(cell) ? Exit.DROP : design.atRest(cell);
    List<Cell> going =
        held.keySet().stream()
            .filter(
                cell -> !staying.contains(cell) && !meanwhile.apply(cell).equals(held.get(cell)))
            .sorted(
                Comparator.comparingInt((Cell cell) -> trails.entriesFrom(cell).size()).reversed())
            .toList();
    boolean untraced = going.stream().anyMatch(cell -> meetsAChangingTable(cell, rewritten));
    for (Cell cell : going) {
      Exit exit = meanwhile.apply(cell);
      if (!hands.draining().isEmpty() && misleadsStragglers(cell, exit)) {
        hands.drain();
      }
      write(cell, exit);
    }
    if (untraced || !fitsInto(stages, hands.draining())) {
      hands.drain();
    }
  }

  /**
   * Lays each path from its end backwards, and gives the number of writes since {@link #lift}.
   *
   * @param draining ordinary turns that packets may still be taking
   */
  int lay(Set<Turn> draining) {
    for (Cell cell : List.copyOf(held.keySet())) {
      if (!design.pins(cell)) {
        write(cell, design.atRest(cell));
      }
    }
    boolean clear =
        design.turns().withAll(draining).flatMap(all -> all.withAll(hands.draining())).isPresent();
    for (List<Design.Hop> path : design.paths()) {
      for (int index = path.size() - 1; index >= 0; index--) {
        Design.Hop hop = path.get(index);
        if (!isLaid(hop, cell -> false)) {
          if (!clear) {
            hands.drain();
            clear = true;
          }
          write(hop.cell(), Exit.port(hop.port()));
        }
      }
    }
    return writes;
  }

  /** Adds to the stages each path that can stay through all of them, and gives their entries. */
  private Set<Cell> admitLaidPaths(List<Turns> stages, Predicate<Cell> rewritten) {
    Set<Cell> staying = new HashSet<>();
    for (List<Design.Hop> path : design.paths()) {
      if (path.stream().allMatch(hop -> isLaid(hop, rewritten))
          && fitsInto(stages, turnsOf(path))) {
        path.forEach(hop -> staying.add(hop.cell()));
      }
    }
    return staying;
  }

  /** The terrain has only the new exit of a switch with one table, and stragglers take the old. */
  private boolean meetsAChangingTable(Cell start, Predicate<Cell> rewritten) {
    return trails.entriesFrom(start).stream()
        .anyMatch(cell -> terrain.gazetteer().isFlat(cell.at()) && rewritten.test(cell));
  }

  /** Whether a packet that is still on a lifted path would turn here as no route does. */
  private boolean misleadsStragglers(Cell cell, Exit exit) {
    return exit instanceof Exit.Port out && !terrain.turns().implies(cell.turnTo(out.number()));
  }

  /** A switch with one table is never covered, and holds its ordinary exit. */
  private boolean isLaid(Design.Hop hop, Predicate<Cell> rewritten) {
    Exit exit = held.get(hop.cell());
    return exit == null ? !rewritten.test(hop.cell()) : exit.equals(Exit.port(hop.port()));
  }

  private void write(Cell cell, Exit exit) {
    if (!exit.equals(held.get(cell))) {
      hands.write(cell, exit, trails.turnsFrom(cell));
      writes++;
    }
  }

  /** Adds turns to every stage, unless one has no room for them. */
  private static boolean fitsInto(List<Turns> stages, Collection<Turn> turns) {
    List<Turns> grown = stages.stream().flatMap(stage -> stage.withAll(turns).stream()).toList();
    boolean fits = grown.size() == stages.size();
    if (fits) {
      Collections.copy(stages, grown);
    }
    return fits;
  }

  private static List<Turn> turnsOf(List<Design.Hop> path) {
    return path.stream().map(Design.Hop::turn).toList();
  }
}
