package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.Migration;
import rioja.platform.BoardName;

/**
 * A run of a job's units.
 *
 * @param post null while it waits; one that is done keeps its last
 * @param setbacks the times that it has left an agency in vain since it last got on
 * @param faults those of them at which its agent threw or hung
 */
public record Part(
    JobId job,
    Progress progress,
    @Nullable Post post,
    @Nullable Departure departure,
    int setbacks,
    int faults,
    List<Migration> migrations) {
  private static final int MIGRATIONS_KEPT = 8;

  public Part {
    requireNonNull(job);
    requireNonNull(progress);
    migrations =
        List.copyOf(
            migrations.subList(
                Math.max(0, migrations.size() - MIGRATIONS_KEPT), migrations.size()));
  }

  public static Part waiting(JobId job, long from, long end, @Nullable Departure departure) {
    return new Part(job, Progress.fresh(from, end), null, departure, 0, 0, List.of());
  }

  public String key() {
    return Keys.part(job, progress.from());
  }

  public boolean done() {
    return progress.left() == 0;
  }

  public boolean waits() {
    return post == null && !done();
  }

  /** The agency that has its assignment. */
  public Optional<BoardName> runsAt() {
    return Optional.ofNullable(post).map(Post::agency).filter(any -> !done());
  }

  public Optional<Post.Share> share() {
    return Optional.ofNullable(post).map(Post::share).filter(any -> !done());
  }

  public Part with(Progress next) {
    return next.position() > progress.position()
        ? new Part(job, next, post, departure, 0, 0, migrations)
        : new Part(job, next, post, departure, setbacks, faults, migrations);
  }

  public Part with(Post next) {
    List<Migration> moves = new ArrayList<>(migrations);
    if (departure != null) {
      moves.add(
          new Migration(departure.from(), next.place(), departure.reason(), progress.position()));
    }
    return new Part(job, progress, next, null, setbacks, faults, moves);
  }

  /** Being sent away is not the part's fault. */
  public Part leaving(Departure why) {
    boolean sentAway =
        why.reason() == Migration.Reason.DRAINED || why.reason() == Migration.Reason.OVERLOADED;
    return new Part(
        job,
        progress,
        null,
        why,
        sentAway ? setbacks : setbacks + 1,
        why.reason() == Migration.Reason.RETRIED ? faults + 1 : faults,
        migrations);
  }
}
