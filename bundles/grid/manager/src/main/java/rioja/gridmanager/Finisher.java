package rioja.gridmanager;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import rioja.grid.core.Departure;
import rioja.grid.core.Errands;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Presence;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Ends each job once all its parts have answered, or one of them has failed for good. */
final class Finisher {
  /** Tries of a part, or of a merge, that get nowhere. */
  private static final int MOST_TRIES = 3;

  /** Boards fail for many reasons, but an agent can be one. */
  private static final int MOST_LOSSES = 10;

  private static final int MOST_MERGES = 4;
  private static final long RETRY_MILLIS = 500;

  private record Merge(CompletableFuture<Errands.Result> result, int failures, long beganMillis) {}

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final Advisers advisers;
  private final Archive archive;
  private final Map<JobId, Merge> merges = new HashMap<>();

  Finisher(Ledger ledger, Surroundings surroundings, Advisers advisers, Archive archive) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    this.advisers = advisers;
    this.archive = archive;
  }

  /** Another region's share stays until that region has fetched its parts. */
  void pass(Scene scene) {
    merges.keySet().removeIf(id -> scene.job(id).isEmpty());
    for (Job job : scene.jobs()) {
      Optional<String> error = error(job, scene);
      if (error.isPresent()) {
        archive.end(job, JobView.State.ERROR, error.get(), null);
      } else if (job.origin() == null && scene.parts(job).stream().allMatch(Part::done)) {
        merge(job, scene);
      }
    }
  }

  private void merge(Job job, Scene scene) {
    Merge merge = merges.get(job.id());
    if (merge == null) {
      begin(job, scene, 0);
    } else if (merge.result().isDone()) {
      try {
        byte[] json = merge.result().join().bytes();
        archive.end(job, JobView.State.DONE, null, ledger.stage(Keys.resultChunks(job.id()), json));
      } catch (CompletionException failure) {
        retry(job, scene, merge, Advisers.cause(failure));
      }
    }
  }

  /** While no agency is up, the job waits, and that counts for nothing. */
  private void retry(Job job, Scene scene, Merge last, Throwable cause) {
    boolean counts =
        !(cause instanceof RefusedException refusal && refusal.reason() == Reason.UNAVAILABLE);
    int failures = last.failures() + (counts ? 1 : 0);
    if (failures >= (cause instanceof RefusedException ? MOST_TRIES : MOST_LOSSES)) {
      archive.end(
          job,
          JobView.State.ERROR,
          cause instanceof RefusedException
              ? cause.getMessage()
              : "no agency merged the results in time",
          null);
    } else if (surroundings.nowMillis() - last.beganMillis() >= RETRY_MILLIS) {
      begin(job, scene, failures);
    }
  }

  private void begin(Job job, Scene scene, int failures) {
    if (merges.values().stream().filter(each -> !each.result().isDone()).count() < MOST_MERGES) {
      merges.put(
          job.id(), new Merge(advisers.merge(scene, job), failures, surroundings.nowMillis()));
    }
  }

  private static Optional<String> error(Job job, Scene scene) {
    if (!scene.isWhole(job)) {
      return Optional.of("its records in etcd are damaged");
    }
    return scene.parts(job).stream()
        .filter(Part::waits)
        .flatMap(part -> error(part, job, scene).stream())
        .findFirst();
  }

  private static Optional<String> error(Part part, Job job, Scene scene) {
    Departure departure = part.departure();
    if (departure == null) {
      return Optional.empty();
    }
    BoardName wanted = departure.wanted();
    Capacity demand = job.request().demand();
    if (wanted != null) {
      Presence there = scene.roster().get(wanted);
      if (there == null || !there.capacity().covers(demand)) {
        return Optional.of(
            "the agent asks to move to %s, which %s"
                .formatted(
                    wanted,
                    there == null
                        ? "is no agency of this region"
                        : "cannot meet the job's demand"));
      }
    }
    return Optional.ofNullable(departure.message())
        .filter(any -> isHopeless(part, demand, scene))
        .map(
            message ->
                "%s failed %d times at unit %d: %s"
                    .formatted(
                        job.agent().name(),
                        part.setbacks() >= MOST_LOSSES ? part.setbacks() : part.faults(),
                        part.progress().position(),
                        message));
  }

  /** An agent that hangs may use up every core before it has used up its tries. */
  private static boolean isHopeless(Part part, Capacity demand, Scene scene) {
    return part.faults() >= MOST_TRIES
        || part.setbacks() >= MOST_LOSSES
        || (part.faults() > 0
            && scene.roster().values().stream().noneMatch(each -> each.usable().covers(demand)));
  }
}
