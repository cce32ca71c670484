package rioja.networks.plan;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.networks.book.Flow;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/**
 * A* for one flow, over ingress ports. A path that meets an entry that some network holds follows
 * it, so no other reservation moves.
 */
final class Search {
  /** A further region costs about as much as the way through a chassis and a fibre. */
  static final int REGION_COST = 8;

  /** What filling a link costs, in hops. */
  private static final double FULL_LINK_COST = 6;

  /** Breaks ties in favour of entries that need not change. */
  private static final double CHANGE_COST = 0.01;

  /**
   * Where a flow may end.
   *
   * @param exits for a receiver in another region, with their distances
   */
  record Goal(Flow flow, DeviceId id, Map<PortRef, Integer> exits) {}

  /**
   * A partial path.
   *
   * @param turns of the chassis of its last step, without that step
   * @param diverts whether it takes ordinary packets off their route in that chassis
   */
  private record Trail(
      @Nullable Trail before,
      Layout.Step last,
      Turns turns,
      boolean diverts,
      double cost,
      double estimate,
      int age) {}

  private record Visit(PortRef exit, boolean diverts) {}

  private final Layout layout;
  private final Atlas atlas;
  private final Goal goal;
  private final long bitsPerSecond;
  private final Queue<Trail> open =
      new PriorityQueue<>(
          Comparator.comparingDouble(Trail::estimate)
              .thenComparing(Trail::age, Comparator.reverseOrder()));

  /** Null if only the former path is wanted. */
  private final @Nullable Map<DeviceName, Integer> distances;

  private int trails;

  Search(
      Layout layout, Goal goal, long bitsPerSecond, @Nullable Map<DeviceName, Integer> distances) {
    this.layout = layout;
    this.goal = goal;
    this.bitsPerSecond = bitsPerSecond;
    this.distances = distances;
    atlas = layout.atlas();
  }

  Optional<List<Layout.Step>> from(Terrain.Way entrance) {
    if (layout.firstHose(entrance).filter(hose -> !fits(hose)).isEmpty()) {
      branch(null, entrance.port(), layout.turns(entrance.port()), false);
    }
    Set<Visit> closed = new HashSet<>();
    for (Trail trail = open.poll(); trail != null; trail = open.poll()) {
      Terrain.Way exit = trail.last().exit();
      Visit visit = new Visit(exit.port(), trail.diverts());
      Optional<Turns> turns =
          closed.contains(visit) ? Optional.empty() : trail.turns().with(trail.last().turn());
      if (turns.isPresent()) {
        closed.add(visit);
        switch (exit.face()) {
          case TRUNK -> branch(trail, exit.peer(), turns.get(), trail.diverts());
          case FIBRE -> branch(trail, exit.peer(), layout.turns(exit.peer()), false);
          default -> {
            return Optional.of(steps(trail));
          }
        }
      }
    }
    return Optional.empty();
  }

  private void branch(@Nullable Trail before, PortRef ingress, Turns turns, boolean diverted) {
    Terrain terrain = atlas.at(ingress);
    Cell cell = atlas.gazetteer().cell(ingress, goal.flow().to().chassis(), goal.id());
    OptionalInt ordinary = terrain.ordinaryExit(cell);
    for (Terrain.Way exit : choices(terrain, cell)) {
      Hose hose = layout.hose(exit.port(), exit.peer(), exit.mode());
      boolean changes = !ordinary.equals(OptionalInt.of(exit.port().number()));
      boolean diverts = diverted || (cell.remote() && changes && ordinary.isPresent());
      if (fits(hose) && terrain.allows(cell, exit) && leadsOn(before, cell, exit, diverts)) {
        double cost =
            (before == null ? 0 : before.cost()) + 1 + price(hose) + (changes ? CHANGE_COST : 0);
        open.add(
            new Trail(
                before,
                new Layout.Step(cell, exit),
                turns,
                diverts,
                cost,
                cost + remaining(exit),
                trails++));
      }
    }
  }

  private List<Terrain.Way> choices(Terrain terrain, Cell cell) {
    List<Integer> held = layout.heldExits(cell);
    boolean fixed =
        distances == null || (held.isEmpty() && atlas.unmanaged().contains(cell.at().chassis()));
    if (held.isEmpty() && !fixed) {
      Stream<Terrain.Way> home =
          terrain
              .station(goal.flow().to())
              .filter(each -> each.port().device().equals(cell.at()))
              .flatMap(each -> terrain.way(each.port()))
              .stream();
      return Stream.concat(home, terrain.exits(cell.at()).stream()).toList();
    }
    return (fixed ? layout.formerExit(cell) : held.stream().findFirst())
            .filter(port -> held.stream().allMatch(port::equals))
            .flatMap(port -> terrain.way(cell.at().port(port)))
            .stream()
            .toList();
  }

  /**
   * Diverted packets may leave only where the ordinary routes carry them on, since each chassis
   * lays and lifts its entries by itself.
   */
  private boolean leadsOn(@Nullable Trail before, Cell cell, Terrain.Way exit, boolean diverts) {
    return switch (exit.face()) {
      case ENDPOINT, TRUNK -> true;
      case GATEWAY -> goal.exits().containsKey(exit.port());
      case FIBRE ->
          atlas.way(exit.peer()).isPresent()
              && (!diverts || mayDivert(cell, exit.port()))
              && !hasPassed(before, exit.peer().device().chassis());
    };
  }

  /** A charter that was read from the switches lacks the spare outlets, which moves no path. */
  private boolean mayDivert(Cell cell, PortRef fibre) {
    Terrain terrain = atlas.at(fibre);
    return terrain.isOutlet(cell, fibre) || (distances == null && terrain.awaitsCharter());
  }

  private boolean fits(Hose hose) {
    return hose.streamsWith(goal.flow()) * bitsPerSecond <= hose.free();
  }

  /** Rises steeply, so that links fill evenly but no flow goes far round while there is room. */
  private double price(Hose hose) {
    int streams = hose.streamsWith(goal.flow());
    double filled = 1 - (double) (hose.free() - streams * bitsPerSecond) / hose.total();
    return streams == hose.streams() ? 0 : FULL_LINK_COST * filled * filled * filled;
  }

  private int remaining(Terrain.Way exit) {
    return switch (exit.face()) {
      case ENDPOINT -> 0;
      case GATEWAY -> REGION_COST * goal.exits().getOrDefault(exit.port(), 0);
      case TRUNK, FIBRE ->
          distances == null ? 0 : distances.getOrDefault(exit.peer().device(), Integer.MAX_VALUE);
    };
  }

  private static boolean hasPassed(@Nullable Trail trail, ChassisName chassis) {
    return trail != null
        && (trail.last().cell().at().chassis().equals(chassis)
            || hasPassed(trail.before(), chassis));
  }

  private static List<Layout.Step> steps(Trail end) {
    Deque<Layout.Step> steps = new ArrayDeque<>();
    for (Trail trail = end; trail != null; trail = trail.before()) {
      steps.addFirst(trail.last());
    }
    return List.copyOf(steps);
  }
}
