package rioja.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.PartView;
import rioja.grid.jobs.ResourceTree;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;
import rioja.platform.BoardName;

/** Chases one part between two workers, and times it by the checkpoints that its owner sees. */
final class WorkerFaults {
  private static final int CHECKPOINT_MILLIS = 2000;
  private static final Duration POLL = Duration.ofMillis(10);
  private static final long SEED = 1;

  /** Hours of work, so that it outlasts the faults. */
  private static final PrimeRange ENDLESS =
      new PrimeRange(PrimeRange.TRILLION, 50 * PrimeRange.TRILLION);

  /** A checkpoint, and when it was first seen. */
  record Sighting(PartView part, double millis) {
    long position() {
      return part.from() + part.done();
    }

    BoardName agency() {
      return requireNonNull(part.agency());
    }

    /** The checkpoint with which a part leaves is not, even while the part waits. */
    boolean isSavedAwayFrom(BoardName left) {
      return part.agency() != null && !left.equals(part.agency()) && position() > resumedAt();
    }

    /** Where the part went on after its last move. */
    long resumedAt() {
      List<Migration> moves = part.migrations();
      return moves.isEmpty() ? part.from() : moves.get(moves.size() - 1).position();
    }
  }

  private record Drain(double pauseMillis, double untilSavedMillis) {}

  private record Kill(double redoneMillis, double recoveryMillis) {}

  private final GridLab lab;
  private final JobId job;
  private final List<Sighting> sightings = new ArrayList<>();
  private final Random random = new Random(SEED);

  private WorkerFaults(GridLab lab) {
    this.lab = lab;
    job = lab.grid().submit(ENDLESS.job(1)).id();
    look();
    nextCheckpoint();
  }

  static List<Metric> measure(Path home, int runs) {
    String interval = "rioja.agency.checkpointMillis=" + CHECKPOINT_MILLIS;
    try (GridLab lab = GridLab.up(home, List.of(100, 100), interval)) {
      WorkerFaults faults = new WorkerFaults(lab);
      List<Drain> drains = new ArrayList<>();
      List<Kill> kills = new ArrayList<>();
      while (drains.size() < runs) {
        drains.add(faults.drain());
      }
      while (kills.size() < runs) {
        kills.add(faults.kill());
      }
      Samples pauses = samples(drains, Drain::pauseMillis);
      Samples redone = samples(kills, Kill::redoneMillis);
      return List.of(
          Metric.of("pauseMedian", pauses.median(), "ms"),
          Metric.of("pauseMax", pauses.max(), "ms"),
          Metric.of("drainUntilSaved", samples(drains, Drain::untilSavedMillis).median(), "ms"),
          Metric.of("redoneMedian", redone.median(), "ms"),
          Metric.of("redoneMax", redone.max(), "ms").atMost(CHECKPOINT_MILLIS),
          Metric.of("killRecovery", samples(kills, Kill::recoveryMillis).median(), "ms"));
    }
  }

  /** The pause is the time across the move that the part's progress does not account for. */
  private Drain drain() {
    Sighting earlier = nextCheckpoint();
    Sighting before = nextCheckpoint();
    double millisPerUnit =
        (before.millis() - earlier.millis()) / (before.position() - earlier.position());
    CompletableFuture<ResourceTree> drained =
        CompletableFuture.supplyAsync(() -> lab.grid().drain(before.agency()));
    Sighting after = firstCheckpointAwayFrom(before.agency());
    drained.join();
    lab.grid().resume(before.agency());
    double passed = after.millis() - before.millis();
    return new Drain(passed - (after.position() - before.position()) * millisPerUnit, passed);
  }

  /** The moment owes nothing to the checkpoints, so one that is late or is not used will show. */
  private Kill kill() {
    nextCheckpoint();
    double due = nowMillis() + CHECKPOINT_MILLIS + random.nextInt(CHECKPOINT_MILLIS);
    while (nowMillis() < due) {
      look();
    }
    BoardName victim = latest().agency();
    double killed = nowMillis();
    lab.lab().kill(victim.text());
    Sighting after = firstCheckpointAwayFrom(victim);
    Sighting resumed =
        sightings.stream()
            .filter(each -> each.position() <= after.resumedAt())
            .reduce((first, second) -> second)
            .orElseThrow();
    lab.lab().start(victim.text());
    Patience.await(victim + " to take work again", () -> isReady(victim));
    look();
    return new Kill(Math.max(0, killed - resumed.millis()), after.millis() - killed);
  }

  private boolean isReady(BoardName worker) {
    return lab.grid().resources().agencies().stream()
        .anyMatch(each -> each.board().equals(worker) && each.state() == ResourceTree.State.READY);
  }

  private Sighting firstCheckpointAwayFrom(BoardName agency) {
    double deadline = nowMillis() + Patience.LIMIT.toMillis();
    while (nowMillis() < deadline) {
      Sighting next = nextCheckpoint();
      if (next.isSavedAwayFrom(agency)) {
        return next;
      }
    }
    throw new LabException("the part did not leave " + agency);
  }

  private Sighting nextCheckpoint() {
    double deadline = nowMillis() + Patience.LIMIT.toMillis();
    long position = latest().position();
    while (latest().position() == position) {
      if (nowMillis() > deadline) {
        throw new LabException("job " + job + " saves no checkpoint");
      }
      look();
    }
    return latest();
  }

  private void look() {
    Stopwatch.rest(POLL);
    JobView view = lab.grid().job(job);
    if (view.state().ended() || view.parts().size() != 1) {
      throw new LabException(
          "job %s is %s, with %d parts".formatted(job, view.state(), view.parts().size()));
    }
    Sighting seen = new Sighting(view.parts().get(0), nowMillis());
    if (sightings.isEmpty() || seen.position() != latest().position()) {
      sightings.add(seen);
    }
  }

  private Sighting latest() {
    return sightings.get(sightings.size() - 1);
  }

  private static <T> Samples samples(List<T> runs, Function<T, Double> figure) {
    return new Samples(runs.stream().map(figure).toList());
  }

  private static double nowMillis() {
    return System.nanoTime() / 1e6;
  }
}
