package rioja.gridmanager;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.grid.core.Cargo;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.PartView;

/** The jobs that have ended. */
final class Archive {
  private static final int MOST_JOBS = 1000;
  private static final long MOST_RESULT_BYTES = 128L * 1024 * 1024;
  private static final Duration LONGEST = Duration.ofDays(7);
  private static final long PRUNING_MILLIS = 60_000;
  private static final int ENDINGS_BETWEEN_PRUNINGS = 200;
  private static final int MOST_PARTS_KEPT = 32;

  /** A job as it ended, with its result if it has one. */
  record Ended(JobView job, @Nullable Cargo result) {
    Ended {
      requireNonNull(job);
    }
  }

  /** A job without its parts, so that one read can take all that are kept. */
  record Summary(JobView job, int resultBytes) {
    Summary {
      requireNonNull(job);
    }
  }

  private final Ledger ledger;
  private final Surroundings surroundings;
  private long pruneAtMillis;
  private int endings;

  Archive(Ledger ledger, Surroundings surroundings) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    pruneAtMillis = surroundings.nowMillis() + PRUNING_MILLIS;
  }

  Optional<Ended> find(JobId id) {
    return ledger
        .store()
        .get(Keys.ended(id))
        .flatMap(entry -> ledger.format().read(entry.value(), Ended.class));
  }

  List<Summary> all() {
    return ledger
        .format()
        .readAll(ledger.store().read(Keys.SUMMARIES).under(Keys.SUMMARIES), Summary.class);
  }

  /** The assignments go first, or with it, so that no agency can write a part of it afterwards. */
  void end(Job job, JobView.State state, @Nullable String note, @Nullable Cargo result) {
    Scene scene = ledger.scene();
    JobView live = Views.of(job, scene.parts(job), Optional.empty(), part -> 0);
    List<PartView> parts = live.parts().stream().limit(MOST_PARTS_KEPT).toList();
    JobView view =
        new JobView(
            job.id(),
            job.owner(),
            state,
            job.agent(),
            job.request(),
            live.units(),
            live.done(),
            job.submittedAt(),
            surroundings.time(),
            note,
            live.origin(),
            parts);
    List<Write> writes = new ArrayList<>();
    scene
        .parts(job)
        .forEach(
            part ->
                part.runsAt()
                    .ifPresent(
                        agency ->
                            writes.add(
                                new Write.Delete(
                                    Keys.assignment(agency, job.id(), part.progress().from())))));
    int resultBytes = result == null ? 0 : result.chunkedBytes();
    List<Write> last =
        List.of(
            new Write.Delete(Keys.job(job.id())),
            new Write.DeleteAll(Keys.parts(job.id())),
            new Write.DeleteAll(Keys.checkpointChunks(job.id())),
            ledger.put(Keys.ended(job.id()), new Ended(view, result)),
            ledger.put(Keys.summary(job.id()), new Summary(view.withoutParts(), resultBytes)));
    while (writes.size() + last.size() > Transaction.MAX_OPERATIONS) {
      List<Write> some = writes.subList(0, Math.min(writes.size(), Transaction.MAX_OPERATIONS));
      ledger.insist(List.of(), some);
      some.clear();
    }
    writes.addAll(last);
    ledger.insist(
        Stream.concat(
                Stream.of(new Guard.Present(Keys.job(job.id()))),
                result == null ? Stream.empty() : result.present().stream())
            .toList(),
        writes);
    endings += 1 + resultBytes / (1 << 17);
    if (state == JobView.State.ERROR) {
      surroundings.record("job-failed", "job " + job.id(), "`rioja job show` tells its owner why");
    }
  }

  /** Keeps the latest, within their number, their results' size and their age. */
  void pruneIfDue() {
    if (surroundings.nowMillis() < pruneAtMillis && endings < ENDINGS_BETWEEN_PRUNINGS) {
      return;
    }
    List<Summary> latestFirst = new ArrayList<>(all());
    latestFirst.sort(Comparator.comparing(Archive::endedAt).reversed());
    long bytes = 0;
    List<Write> writes = new ArrayList<>();
    for (int index = 0; index < latestFirst.size(); index++) {
      Summary each = latestFirst.get(index);
      bytes += each.resultBytes();
      if (index >= MOST_JOBS
          || bytes > MOST_RESULT_BYTES
          || surroundings.time() - endedAt(each) > LONGEST.toMillis()) {
        writes.add(new Write.Delete(Keys.ended(each.job().id())));
        writes.add(new Write.DeleteAll(Keys.resultChunks(each.job().id())));
        writes.add(new Write.Delete(Keys.summary(each.job().id())));
      }
    }
    Transaction.split(List.of(), writes).forEach(part -> ledger.insist(List.of(), part.writes()));
    pruneAtMillis = surroundings.nowMillis() + PRUNING_MILLIS;
    endings = 0;
  }

  private static long endedAt(Summary ended) {
    return requireNonNullElse(ended.job().endedAt(), 0L);
  }
}
