package rioja.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.networks.plan.Atlas;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/**
 * Finds paths of the fewest hops in one region, under the rules that bind Rioja's planner: held
 * entries are followed, no turn closes a cycle, and diverted packets leave only by an outlet.
 */
final class ShortestPaths {
  /** What networks hold: entries, and the turns of each chassis in which they have any. */
  record Held(Map<Cell, Integer> exits, Map<ChassisName, Turns> turns) {}

  /** One entry of a path, with its chassis's turns once it is laid. */
  record Hop(Cell cell, Terrain.Way exit, Turns turns) {}

  /** A path so far, which is to go on by {@code exit}. */
  private record Trail(
      List<Hop> hops, Cell cell, Terrain.Way exit, boolean diverts, int estimate, int order) {}

  private record Visit(PortRef exit, boolean diverts) {}

  /** Among equals, depth first. So the ordinary exit wins, and then the lowest port. */
  private static final Comparator<Trail> FIRST =
      Comparator.comparingInt(Trail::estimate)
          .thenComparingInt(trail -> -trail.hops().size())
          .thenComparingInt(Trail::order);

  private final Atlas atlas;
  private final Map<DeviceName, Map<DeviceName, Integer>> distances = new HashMap<>();

  ShortestPaths(Atlas atlas) {
    this.atlas = atlas;
  }

  Optional<List<Hop>> find(
      Held held, PortRef entrance, Terrain.Station receiver, Predicate<Terrain.Way> usable) {
    return new Quest(held, receiver, usable).from(entrance);
  }

  Terrain.Way way(PortRef port) {
    return terrain(port.device()).way(port).orElseThrow();
  }

  private Terrain terrain(DeviceName device) {
    return atlas.terrain(device.chassis()).orElseThrow();
  }

  private Map<DeviceName, Integer> distancesTo(DeviceName goal) {
    Map<DeviceName, Integer> hops = new HashMap<>(Map.of(goal, 1));
    Queue<DeviceName> open = new ArrayDeque<>(List.of(goal));
    for (DeviceName at = open.poll(); at != null; at = open.poll()) {
      for (Terrain.Way way : terrain(at).exits(at)) {
        if (hops.putIfAbsent(way.peer().device(), requireNonNull(hops.get(at)) + 1) == null) {
          open.add(way.peer().device());
        }
      }
    }
    return hops;
  }

  /** A* for one flow. */
  private final class Quest {
    private final Held held;
    private final Terrain.Station receiver;
    private final Predicate<Terrain.Way> usable;
    private final Map<DeviceName, Integer> remaining;
    private final Queue<Trail> open = new PriorityQueue<>(FIRST);
    private int trails;

    Quest(Held held, Terrain.Station receiver, Predicate<Terrain.Way> usable) {
      this.held = held;
      this.receiver = receiver;
      this.usable = usable;
      remaining =
          distances.computeIfAbsent(receiver.port().device(), ShortestPaths.this::distancesTo);
    }

    Optional<List<Hop>> from(PortRef entrance) {
      branch(List.of(), entrance, false);
      Set<Visit> closed = new HashSet<>();
      for (Trail trail = open.poll(); trail != null; trail = open.poll()) {
        Terrain.Way exit = trail.exit();
        Optional<Turns> turns = turnsBefore(trail).with(trail.cell().turnTo(exit.port().number()));
        if (turns.isPresent() && closed.add(new Visit(exit.port(), trail.diverts()))) {
          List<Hop> hops = new ArrayList<>(trail.hops());
          hops.add(new Hop(trail.cell(), exit, turns.get()));
          if (exit.face() == Terrain.Face.ENDPOINT) {
            return Optional.of(hops);
          }
          branch(hops, exit.peer(), trail.diverts() && exit.face() == Terrain.Face.TRUNK);
        }
      }
      return Optional.empty();
    }

    private Turns turnsBefore(Trail trail) {
      List<Hop> hops = trail.hops();
      DeviceName at = trail.cell().at();
      return !hops.isEmpty() && hops.get(hops.size() - 1).exit().face() == Terrain.Face.TRUNK
          ? hops.get(hops.size() - 1).turns()
          : held.turns().getOrDefault(at.chassis(), terrain(at).turns());
    }

    private void branch(List<Hop> hops, PortRef ingress, boolean diverted) {
      Terrain terrain = terrain(ingress.device());
      Cell cell = atlas.gazetteer().cell(ingress, receiver.name().chassis(), receiver.id());
      int ordinary = terrain.ordinaryExit(cell).orElse(-1);
      for (Terrain.Way exit : choices(terrain, cell, ordinary)) {
        boolean diverts =
            diverted || (cell.remote() && ordinary >= 0 && exit.port().number() != ordinary);
        if (terrain.allows(cell, exit)
            && mayCross(hops, cell, exit, diverts)
            && usable.test(exit)) {
          int estimate = hops.size() + remaining.getOrDefault(exit.peer().device(), 0);
          open.add(new Trail(hops, cell, exit, diverts, estimate, trails++));
        }
      }
    }

    private List<Terrain.Way> choices(Terrain terrain, Cell cell, int ordinary) {
      Integer taken = held.exits().get(cell);
      if (taken != null) {
        return List.of(way(cell.at().port(taken)));
      }
      if (cell.at().equals(receiver.port().device())) {
        return List.of(way(receiver.port()));
      }
      return terrain.exits(cell.at()).stream()
          .sorted(Comparator.comparing(way -> way.port().number() != ordinary))
          .toList();
    }

    private boolean mayCross(List<Hop> hops, Cell cell, Terrain.Way exit, boolean diverts) {
      ChassisName next = exit.peer().device().chassis();
      return exit.face() != Terrain.Face.FIBRE
          || ((!diverts || terrain(cell.at()).isOutlet(cell, exit.port()))
              && hops.stream().noneMatch(hop -> hop.cell().at().chassis().equals(next)));
    }
  }
}
