package rioja.gridmanager;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.grid.core.Job;
import rioja.grid.core.Presence;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.ResourceTree;
import rioja.platform.BoardName;

/** The capacity that is free at one moment: the leaves of the resource tree. */
final class Pool {
  /**
   * Room for one part.
   *
   * @param agency null for a neighbour, whose room is all of its free total
   */
  record Slot(@Nullable BoardName agency, @Nullable RegionName region, long power) {}

  private final Scene scene;
  private final Map<BoardName, Capacity> free = new LinkedHashMap<>();
  private final Map<BoardName, Integer> parts = new HashMap<>();
  private final Map<RegionName, Treaty.Offer> neighbours;
  private final Set<BoardName> reserved = new HashSet<>();

  Pool(Scene scene, Map<RegionName, Treaty.Offer> neighbours) {
    this.scene = scene;
    this.neighbours = new TreeMap<>(neighbours);
    scene.present().values().stream()
        .filter(each -> !scene.isDrained(each.board()))
        .forEach(each -> free.put(each.board(), each.usable()));
    for (Job job : scene.jobs()) {
      scene.parts(job).forEach(part -> part.runsAt().ifPresent(agency -> take(agency, job)));
    }
  }

  boolean isSpent() {
    return free.entrySet().stream()
            .allMatch(each -> each.getValue().cores() == 0 || reserved.contains(each.getKey()))
        && neighbours.values().stream().allMatch(offer -> offer.freePower() == 0);
  }

  /** The agencies that take work and could ever hold one of a job's parts. */
  List<BoardName> suiting(Job job) {
    return free.keySet().stream()
        .filter(board -> presence(board).usable().covers(job.request().demand()))
        .toList();
  }

  /** Keeps agencies from later jobs, for an earlier one that waits. */
  void reserve(Collection<BoardName> agencies) {
    reserved.addAll(agencies);
  }

  /**
   * The room for a job, best first: near its data, and then the least capable agency that suffices.
   * An overloaded one serves only while no other could.
   *
   * @param busy the agencies that work on it already, which count towards its limit
   */
  List<Slot> slots(Job job, Set<BoardName> busy, ToIntFunction<Presence> hops) {
    List<BoardName> suiting = suiting(job);
    boolean anyCalm = suiting.stream().anyMatch(board -> !presence(board).overloaded());
    List<Presence> ranked =
        suiting.stream()
            .map(this::presence)
            .filter(each -> !(anyCalm && each.overloaded()))
            .sorted(
                Comparator.comparingInt(hops)
                    .thenComparingLong(each -> each.capacity().power())
                    .thenComparingInt(each -> each.capacity().memoryMiB())
                    .thenComparing(each -> each.board().text()))
            .toList();
    Set<BoardName> used = new HashSet<>(busy);

    List<Slot> slots = new ArrayList<>();
    for (Presence each : ranked) {
      List<Slot> room = slotsAt(each.board(), job, used);
      if (!room.isEmpty()) {
        used.add(each.board());
        slots.addAll(room);
      }
    }
    return slots;
  }

  List<Slot> slotsAt(BoardName agency, Job job, Set<BoardName> busy) {
    if (!mayAdd(agency, job, busy)) {
      return List.of();
    }
    Capacity demand = job.request().demand();
    List<Slot> slots = new ArrayList<>();
    for (Capacity left = free.get(agency);
        left != null && left.covers(demand) && !reserved.contains(agency);
        left = left.minus(demand)) {
      slots.add(new Slot(agency, null, (long) demand.cores() * left.speed()));
    }
    return slots;
  }

  /** Whether the job's limit on agencies allows this one beside those that are busy with it. */
  static boolean mayAdd(BoardName agency, Job job, Set<BoardName> busy) {
    return busy.contains(agency)
        || busy.size() < requireNonNullElse(job.request().nodes(), Integer.MAX_VALUE);
  }

  List<Slot> slotsAbroad(Job job) {
    return neighbours.entrySet().stream()
        .filter(
            each ->
                each.getValue().freePower() > 0
                    && each.getValue().largest().covers(job.request().demand()))
        .map(each -> new Slot(null, each.getKey(), each.getValue().freePower()))
        .toList();
  }

  void take(Slot slot, Job job) {
    if (slot.agency() != null) {
      take(slot.agency(), job);
    } else {
      neighbours.computeIfPresent(
          requireNonNull(slot.region()), (same, offer) -> offer.minus(slot.power()));
    }
  }

  int partsAt(BoardName agency) {
    return parts.getOrDefault(agency, 0);
  }

  /** This region as its neighbours see it. */
  Treaty.Offer offer() {
    List<Capacity> own = free.keySet().stream().map(board -> presence(board).usable()).toList();
    return new Treaty.Offer(
        own.stream().mapToLong(Capacity::power).sum(),
        free.values().stream().mapToLong(Capacity::power).sum(),
        own.stream().max(Comparator.comparingLong(Capacity::power)).orElse(new Capacity(0, 0, 0)));
  }

  ResourceTree tree() {
    return new ResourceTree(
        offer().power(),
        offer().freePower(),
        scene.roster().values().stream().map(this::describe).toList(),
        neighbours.entrySet().stream()
            .map(
                each ->
                    new ResourceTree.Neighbour(
                        each.getKey(), each.getValue().power(), each.getValue().freePower()))
            .toList());
  }

  private ResourceTree.Agency describe(Presence known) {
    BoardName board = known.board();
    Capacity none = new Capacity(0, 0, known.capacity().speed());
    return new ResourceTree.Agency(
        board,
        state(known),
        known.capacity(),
        free.getOrDefault(board, none),
        partsAt(board),
        known.endpoint());
  }

  private ResourceTree.State state(Presence known) {
    if (scene.isDrained(known.board())) {
      return partsAt(known.board()) > 0 ? ResourceTree.State.DRAINING : ResourceTree.State.DRAINED;
    }
    if (!scene.present().containsKey(known.board())) {
      return ResourceTree.State.AWAY;
    }
    return known.overloaded() ? ResourceTree.State.OVERLOADED : ResourceTree.State.READY;
  }

  private void take(BoardName agency, Job job) {
    parts.merge(agency, 1, Integer::sum);
    free.computeIfPresent(agency, (same, left) -> left.minus(job.request().demand()));
  }

  private Presence presence(BoardName board) {
    return requireNonNull(scene.present().get(board));
  }
}
