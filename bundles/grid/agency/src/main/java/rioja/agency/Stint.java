package rioja.agency;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.StoreException;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;
import rioja.grid.core.Assignment;
import rioja.grid.core.Departure;
import rioja.grid.core.Job;
import rioja.grid.core.Part;
import rioja.grid.core.Post;
import rioja.grid.core.Progress;
import rioja.grid.core.Saved;
import rioja.grid.jobs.Migration;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** One part's time on this board. One thread calls {@link #step} until it says that it is over. */
public final class Stint {
  /** A short part is reported only once, when it is done. */
  private static final long FIRST_REPORT_MILLIS = 200;

  /** etcd keeps old values until it is compacted, and a full one takes no write of any kind. */
  private static final long STORED_BYTES_PER_MILLI = 16;

  /** So much of that allowance can be saved up, and a part begins with it. */
  private static final long SAVED_UP_MILLIS = 1_000_000;

  private final Premises premises;
  private final Job job;
  private final Logbook logbook;
  private volatile Assignment.@Nullable Call call;
  private volatile boolean leaving;
  private volatile long progressMillis;
  private Library.@Nullable Loan loan;
  private @Nullable Worker worker;
  private long position;
  private long reportedPosition;
  private long reportedMillis;
  private long reportAtMillis;
  private long affordableAtMillis = Long.MIN_VALUE;

  public Stint(Premises premises, KeyValue entry, Assignment assignment) {
    this.premises = premises;
    job = assignment.job();
    call = assignment.call();
    logbook = new Logbook(premises, entry, assignment);
    progressMillis = premises.clock().getAsLong();
  }

  /** Takes the assignment as it stands now. */
  public void hear(Assignment assignment) {
    call = assignment.call();
  }

  /** Has the next step save the part and give it back, since this agency is stopping. */
  public void leave() {
    leaving = true;
  }

  /** The manager has taken the part away. */
  public void revoke() {
    logbook.close();
  }

  /** Gives the part back if its agent has hung, and says whether it has. Any thread may ask. */
  public boolean giveUpIfHung() {
    int deadline = job.request().deadlineSeconds();
    boolean hung = premises.clock().getAsLong() - progressMillis > deadline * 1000L;
    if (hung) {
      fail("the agent made no progress for %d seconds".formatted(deadline));
    }
    return hung;
  }

  /**
   * Does a little work, and says whether there is more.
   *
   * @throws StoreException while etcd is away; the step can be taken again
   */
  public boolean step() {
    try {
      logbook.part().ifPresent(this::work);
    } catch (StoreException away) {
      progressMillis = premises.clock().getAsLong();
      throw away;
    } catch (RuntimeException | Error failure) {
      Throwable cause =
          failure instanceof UncheckedIOException wrapped
              ? requireNonNull(wrapped.getCause())
              : failure;
      fail(
          cause instanceof RefusedException
              ? String.valueOf(cause.getMessage())
              : cause.toString());
    }
    return logbook.part().isPresent();
  }

  /** Lets go of the agent. */
  public void close() {
    worker = null;
    if (loan != null) {
      loan.close();
    }
  }

  private void work(Part part) {
    try {
      Worker current = worker == null ? begin(part) : worker;
      Assignment.Call asked = call;
      if (leaving) {
        save(
            current,
            saved -> List.of(saved.leaving(Departure.of(here(), Migration.Reason.DRAINED))));
      } else if (asked != null && asked.number() > requireNonNull(part.post()).answered()) {
        save(current, saved -> answer(asked, saved));
      } else if (position == part.progress().end()
          || premises.clock().getAsLong() >= reportAtMillis) {
        save(current, List::of);
      } else {
        advance(current, part.progress().end());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Worker begin(Part part) throws IOException {
    loan = loan == null ? premises.library().borrow(job.agent()) : loan;
    Optional<Checkpoint> resumed =
        Optional.ofNullable(part.progress().checkpoint())
            .map(
                saved ->
                    saved
                        .load(premises.store())
                        .orElseThrow(() -> new IllegalStateException("its checkpoint is damaged")));
    // A board of another region may have this one's name, and its users have no right to the data.
    Host host = job.origin() == null ? premises.host() : new Host(here(), Optional.empty());
    Worker begun =
        requireNonNull(
            loan.agent().start(job.arguments(), host, resumed), "the agent started no worker");
    worker = begun;
    position = part.progress().position();
    reportedPosition = position;
    reportedMillis = premises.clock().getAsLong();
    reportAtMillis = reportedMillis + Math.min(FIRST_REPORT_MILLIS, premises.checkpointMillis());
    return begun;
  }

  private void advance(Worker current, long end) throws IOException {
    Step step = current.advance(position, end);
    if (step instanceof Step.MoveTo move) {
      Departure departure =
          new Departure(
              here(),
              Migration.Reason.ASKED,
              new BoardName(move.board()),
              "the agent asks to move, and gets nothing done");
      save(current, saved -> List.of(saved.leaving(departure)));
    } else if (step instanceof Step.Reached reached
        && reached.position() >= position
        && reached.position() <= end) {
      progressMillis =
          reached.position() > position ? premises.clock().getAsLong() : progressMillis;
      position = reached.position();
    } else {
      throw new IllegalStateException(
          "from %d to %d, the agent answered %s".formatted(position, end, step));
    }
  }

  /** A rest that is not worth a part of its own stays here. */
  private List<Part> answer(Assignment.Call asked, Part part) {
    Departure departure = Departure.of(here(), asked.reason());
    if (asked.share() >= 1) {
      return List.of(part.leaving(departure));
    }
    Post post = requireNonNull(part.post());
    Part answered = part.with(new Post(post.agency(), null, true, post.rate(), asked.number()));
    Progress progress = part.progress();
    long given = Math.min(progress.left() - 1, (long) (progress.left() * asked.share()));
    long cut = progress.end() - given;
    return given < job.workload().grain()
        ? List.of(answered)
        : List.of(
            answered.with(progress.endingAt(cut)),
            Part.waiting(job.id(), cut, progress.end(), departure));
  }

  /** Stores the checkpoint, and in the same transaction whatever else is to happen to the part. */
  private void save(Worker current, Function<Part, List<Part>> then) throws IOException {
    long now = premises.clock().getAsLong();
    double rate = (position - reportedPosition) * 1000.0 / Math.max(1, now - reportedMillis);
    Optional<Saved> staged =
        position == reportedPosition
            ? Optional.empty()
            : logbook.stage(job.id(), current.checkpoint());
    if (staged.isEmpty() && position != reportedPosition) {
      logbook.close();
    }
    logbook.write(
        stored -> {
          Progress old = stored.progress();
          Post post = requireNonNull(stored.post());
          Part saved =
              stored
                  .with(
                      staged
                          .map(
                              checkpoint ->
                                  new Progress(old.from(), position, old.end(), checkpoint))
                          .orElse(old))
                  .with(
                      new Post(
                          post.agency(),
                          null,
                          true,
                          staged.isPresent() ? rate : post.rate(),
                          post.answered()));
          return saved.done() ? List.of(saved) : then.apply(saved);
        });
    int bytes = staged.map(saved -> saved.content().chunkedBytes()).orElse(0);
    affordableAtMillis =
        Math.max(affordableAtMillis, now - SAVED_UP_MILLIS) + bytes / STORED_BYTES_PER_MILLI;
    // A step and a write take time too, and count towards what a failure loses.
    reportAtMillis = Math.max(affordableAtMillis, now + premises.checkpointMillis() * 9 / 10);
    if (staged.isPresent()) {
      reportedPosition = position;
      reportedMillis = now;
    }
  }

  /** What the worker holds cannot be trusted, so the part goes back as it was last saved. */
  private void fail(String message) {
    worker = null;
    logbook.write(
        stored ->
            List.of(
                stored.leaving(new Departure(here(), Migration.Reason.RETRIED, null, message))));
  }

  private String here() {
    return premises.board().text();
  }
}
