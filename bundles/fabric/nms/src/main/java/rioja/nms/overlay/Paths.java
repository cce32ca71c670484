package rioja.nms.overlay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rioja.nms.overlay.Design.Hop;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;

/**
 * The paths that networks' entries make through a chassis. A change leaves most networks as they
 * were, so only those that are new are followed.
 */
final class Paths {
  private final Terrain terrain;
  private final Set<Cell> screens;
  private final IdentityHashMap<Map<Cell, Integer>, List<List<Hop>>> byNetwork;

  /** Equal paths are one object, which spares comparing them. */
  private final Map<List<Hop>, List<Hop>> known = new HashMap<>();

  private final List<List<Hop>> distinct = new ArrayList<>();

  Paths(
      Terrain terrain, Set<Cell> screens, List<Map<Cell, Integer>> networks, @Nullable Paths last) {
    this.terrain = terrain;
    this.screens = screens;
    byNetwork = new IdentityHashMap<>(networks.size());
    Optional<Paths> usable =
        Optional.ofNullable(last)
            .filter(each -> each.terrain.equals(terrain) && each.screens.equals(screens));
    usable.ifPresent(each -> each.distinct.forEach(path -> known.put(path, path)));
    Set<List<Hop>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Map<Cell, Integer> pins : networks) {
      List<List<Hop>> own = usable.map(each -> each.byNetwork.get(pins)).orElseGet(() -> of(pins));
      byNetwork.put(pins, own);
      for (List<Hop> path : own) {
        if (seen.add(path)) {
          distinct.add(path);
        }
      }
    }
  }

  /** Those that are unbroken, in the order of the first network that has each. */
  List<List<Hop>> distinct() {
    return distinct;
  }

  private List<List<Hop>> of(Map<Cell, Integer> pins) {
    return pins.keySet().stream()
        .filter(this::isEntrance)
        .map(start -> follow(start, pins))
        .filter(path -> !path.isEmpty())
        .map(path -> known.computeIfAbsent(path, same -> same))
        .toList();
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
      if (exit == null || !terrain.allows(cell, exit)) {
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
}
