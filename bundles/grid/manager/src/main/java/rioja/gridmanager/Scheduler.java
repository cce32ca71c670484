package rioja.gridmanager;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.store.Write;
import rioja.fabric.DeviceName;
import rioja.grid.core.Assignment;
import rioja.grid.core.Departure;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Post;
import rioja.grid.core.Presence;
import rioja.grid.core.Progress;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.Migration;
import rioja.platform.BoardName;

/**
 * Gives waiting parts to agencies in the order of their jobs, and has idle ones relieve the slow.
 */
final class Scheduler {
  /** Each takes two of a transaction's writes. */
  private static final int MOST_PIECES = 50;

  private static final int MOST_PARTS = 1024;

  /** A part that will be done sooner is not worth cutting. */
  private static final double WORTH_RELIEVING_SECONDS = 1;

  /** Less than all, which would move the part itself. */
  private static final double MOST_RELIEF = 0.99;

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final Neighbours neighbours;
  private final Map<JobId, String> waiting = new HashMap<>();

  Scheduler(Ledger ledger, Surroundings surroundings, Neighbours neighbours) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    this.neighbours = neighbours;
  }

  /** Why a job waits, as of the last pass. */
  Optional<String> whyWaiting(JobId id) {
    return Optional.ofNullable(waiting.get(id));
  }

  void pass(Scene scene) {
    Pool pool = new Pool(scene, neighbours.offers(scene));
    waiting.clear();
    boolean assigned = false;
    for (Job job : scene.jobs()) {
      assigned |= serve(job, scene, pool);
    }
    // The scene no longer shows who works on what.
    if (!assigned) {
      scene.jobs().stream()
          .filter(job -> !pool.isSpent() && !waiting.containsKey(job.id()))
          .forEach(job -> relieve(job, scene, pool));
    }
  }

  private boolean serve(Job job, Scene scene, Pool pool) {
    List<Part> queue = scene.parts(job).stream().filter(Part::waits).toList();
    Set<BoardName> busy = busy(job, scene);
    boolean assigned = false;
    for (Part part : queue) {
      Optional<BoardName> wanted = Optional.ofNullable(part.departure()).map(Departure::wanted);
      List<Pool.Slot> slots =
          pool.isSpent()
              ? List.of()
              : wanted
                  .map(board -> pool.slotsAt(board, job, busy))
                  .orElseGet(() -> slots(job, pool, busy));
      if (slots.isEmpty()) {
        hold(job, wanted, pool, busy);
      } else {
        boolean divisible =
            wanted.isEmpty() && queue.size() == 1 && scene.parts(job).size() < MOST_PARTS;
        long pieces = divisible ? Math.max(1, part.progress().left() / job.workload().grain()) : 1;
        List<Pool.Slot> taken = slots.stream().limit(Math.min(pieces, MOST_PIECES)).toList();
        taken.forEach(slot -> pool.take(slot, job));
        taken.forEach(slot -> Optional.ofNullable(slot.agency()).ifPresent(busy::add));
        assign(job, part, taken, scene);
        assigned = true;
      }
    }
    return assigned;
  }

  private List<Pool.Slot> slots(Job job, Pool pool, Set<BoardName> busy) {
    Optional<List<Pool.Slot>> here = slotsHere(job, pool, busy);
    boolean mayTravel =
        here.isPresent()
            && job.origin() == null
            && job.request().nodes() == null
            && job.request().near() == null;
    return Stream.concat(
            here.stream().flatMap(List::stream),
            mayTravel
                ? pool.slotsAbroad(job).stream()
                    .filter(slot -> !neighbours.hasFailed(job, requireNonNull(slot.region())))
                : Stream.empty())
        .toList();
  }

  /** Nothing until the distances from the job's data are known. */
  private Optional<List<Pool.Slot>> slotsHere(Job job, Pool pool, Set<BoardName> busy) {
    DeviceName near = job.request().near();
    Optional<Map<DeviceName, Integer>> hops =
        near == null ? Optional.of(Map.of()) : surroundings.hopsFrom(near);
    return hops.map(
        known ->
            pool.slots(
                job,
                busy,
                agency ->
                    Optional.ofNullable(agency.endpoint())
                        .map(known::get)
                        .orElse(Integer.MAX_VALUE)));
  }

  private void hold(Job job, Optional<BoardName> wanted, Pool pool, Set<BoardName> busy) {
    Integer nodes = job.request().nodes();
    List<BoardName> suiting = pool.suiting(job);
    if (wanted.isPresent() && Pool.mayAdd(wanted.get(), job, busy)) {
      pool.reserve(List.of(wanted.get()));
      waiting.put(job.id(), "a part waits for %s, where its data lies".formatted(wanted.get()));
    } else if (nodes != null && busy.size() >= nodes) {
      waiting.put(
          job.id(),
          "a part waits, since the job may use only %d agencies at a time".formatted(nodes));
    } else if (suiting.isEmpty()) {
      waiting.put(job.id(), "every agency that meets its demand is away or drained");
    } else {
      pool.reserve(suiting);
      waiting.put(
          job.id(),
          waiting.isEmpty()
              ? "every agency that meets its demand is busy"
              : "%d earlier jobs wait too".formatted(waiting.size()));
    }
  }

  /** Cuts what is left in proportion to the slots' power. The first piece keeps the checkpoint. */
  private void assign(Job job, Part part, List<Pool.Slot> slots, Scene scene) {
    List<Write> writes = new ArrayList<>();
    Progress progress = part.progress();
    long from = progress.position();
    double power = slots.stream().mapToLong(Pool.Slot::power).sum();
    for (int index = 0; index < slots.size(); index++) {
      Pool.Slot slot = slots.get(index);
      int later = slots.size() - 1 - index;
      long fair = (long) ((progress.end() - from) * (slot.power() / power));
      long end =
          later == 0
              ? progress.end()
              : from + Math.min(Math.max(1, fair), progress.end() - from - later);
      Part piece =
          index == 0
              ? part.with(progress.endingAt(end))
              : Part.waiting(job.id(), from, end, part.departure());
      post(job, piece, slot, scene, writes);
      power -= slot.power();
      from = end;
    }
    ledger.commit(List.of(scene.stored().unchanged(part.key())), writes);
  }

  private void post(Job job, Part piece, Pool.Slot slot, Scene scene, List<Write> writes) {
    BoardName agency = slot.agency();
    Progress progress = piece.progress();
    if (agency != null) {
      writes.add(ledger.put(piece.with(Post.at(agency))));
      writes.add(
          ledger.put(
              Keys.assignment(agency, job.id(), progress.from()),
              new Assignment(job, progress.from(), null)));
      return;
    }
    // A neighbour begins afresh, so what is saved stays here as a part that is done.
    Part rest = piece;
    if (progress.position() > progress.from()) {
      writes.add(ledger.put(piece.with(progress.endingAt(progress.position()))));
      rest = Part.waiting(job.id(), progress.position(), progress.end(), piece.departure());
    }
    String name =
        "%s-%d-%d-%d"
            .formatted(job.id(), job.submittedAt(), progress.position(), scene.stored().revision());
    writes.add(
        ledger.put(
            rest.with(
                Post.abroad(new Post.Share(requireNonNull(slot.region()), name, slot.power())))));
  }

  /** One call at a time, for the part that is on an overloaded agency or else will take longest. */
  private void relieve(Job job, Scene scene, Pool pool) {
    List<Part> running =
        scene.parts(job).stream()
            .filter(part -> part.runsAt().isPresent() && !followsItsData(part))
            .toList();
    if (running.stream().anyMatch(part -> isCalled(part, scene))) {
      return;
    }
    for (Part part : running) {
      if (presence(part, scene).filter(Presence::overloaded).isPresent()
          && hasCalmRoom(job, part, scene, pool)) {
        ledger.call(scene, part, 1, Migration.Reason.OVERLOADED);
        return;
      }
    }
    List<Pool.Slot> idle = slotsHere(job, pool, busy(job, scene)).orElse(List.of());
    running.stream()
        .filter(
            part ->
                !idle.isEmpty()
                    && scene.parts(job).size() < MOST_PARTS
                    && part.progress().left() >= 2 * job.workload().grain())
        .filter(
            part -> rate(part) > 0 && part.progress().left() / rate(part) > WORTH_RELIEVING_SECONDS)
        .max(Comparator.comparingDouble(part -> part.progress().left() / rate(part)))
        .ifPresent(slowest -> cut(job, slowest, idle, running, scene, pool));
  }

  private void cut(
      Job job, Part slowest, List<Pool.Slot> idle, List<Part> running, Scene scene, Pool pool) {
    double unitsPerPower =
        running.stream()
            .mapToDouble(
                part ->
                    presence(part, scene)
                        .map(
                            at ->
                                rate(part)
                                    / Math.max(1, at.capacity().speed())
                                    / job.request().demand().cores())
                        .orElse(0.0))
            .max()
            .orElseThrow();
    double helpersRate = unitsPerPower * idle.stream().mapToLong(Pool.Slot::power).sum();
    double share = Math.min(MOST_RELIEF, helpersRate / (helpersRate + rate(slowest)));
    if (slowest.progress().left() * share >= job.workload().grain()) {
      idle.forEach(slot -> pool.take(slot, job));
      ledger.call(scene, slowest, share, Migration.Reason.STRAGGLER);
    }
  }

  private boolean hasCalmRoom(Job job, Part part, Scene scene, Pool pool) {
    Set<BoardName> others =
        scene.parts(job).stream()
            .filter(each -> !each.equals(part))
            .flatMap(each -> each.runsAt().stream())
            .collect(Collectors.toSet());
    return slotsHere(job, pool, others).stream()
        .flatMap(List::stream)
        .anyMatch(slot -> !requireNonNull(scene.present().get(slot.agency())).overloaded());
  }

  /** It would only ask to come back. */
  private static boolean followsItsData(Part part) {
    return part.migrations().stream().anyMatch(move -> move.reason() == Migration.Reason.ASKED);
  }

  static boolean isCalled(Part part, Scene scene) {
    return scene
        .assignment(part)
        .map(Assignment::call)
        .filter(call -> call.number() > requireNonNull(part.post()).answered())
        .isPresent();
  }

  private static Optional<Presence> presence(Part part, Scene scene) {
    return part.runsAt().map(scene.present()::get);
  }

  private static double rate(Part part) {
    return requireNonNull(part.post()).rate();
  }

  private static Set<BoardName> busy(Job job, Scene scene) {
    return scene.parts(job).stream()
        .flatMap(part -> part.runsAt().stream())
        .collect(Collectors.toCollection(HashSet::new));
  }
}
