package rioja.agency;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.grid.agent.Checkpoint;
import rioja.grid.core.Assignment;
import rioja.grid.core.Cargo;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Saved;
import rioja.grid.jobs.JobId;

/** One assignment's writes. Once one is refused, the part is another's. */
final class Logbook {
  private final Premises premises;
  private final Guard right;
  private final String assignmentKey;
  private final String partKey;
  private @Nullable Part stored;
  private boolean closed;

  Logbook(Premises premises, KeyValue assignment, Assignment content) {
    this.premises = premises;
    assignmentKey = assignment.key();
    right = new Guard.Created(assignment.key(), assignment.created());
    partKey = Keys.part(content.job().id(), content.from());
  }

  /**
   * The part as etcd has it, unless it has gone. It is read again after a write that is in doubt.
   */
  synchronized Optional<Part> part() {
    if (stored == null && !closed) {
      stored =
          premises
              .store()
              .get(partKey)
              .flatMap(entry -> premises.format().read(entry.value(), Part.class))
              .filter(part -> part.runsAt().equals(Optional.of(premises.board())))
              .orElse(null);
      closed = stored == null;
    }
    return Optional.ofNullable(stored).filter(any -> !closed);
  }

  synchronized void close() {
    closed = true;
  }

  /** Nothing if the assignment has gone. */
  Optional<Saved> stage(JobId job, Checkpoint checkpoint) {
    return Cargo.stage(
            premises.store(), Keys.checkpointChunks(job), checkpoint.content(), List.of(right))
        .map(cargo -> new Saved(checkpoint.version(), cargo));
  }

  /**
   * Changes the part, and gives the assignment back if it is done or has left.
   *
   * @param change gives the part first, and then any that is cut off it
   */
  synchronized void write(Function<Part, List<Part>> change) {
    Part before = part().orElse(null);
    if (before == null) {
      return;
    }
    List<Part> after = change.apply(before);
    Part own = after.get(0);
    List<Guard> guards = new ArrayList<>(List.of(right));
    List<Write> writes = new ArrayList<>();
    after.forEach(part -> writes.add(new Write.Put(part.key(), premises.format().write(part))));
    Saved old = before.progress().checkpoint();
    Saved next = own.progress().checkpoint();
    if (next != null && !next.equals(old)) {
      guards.addAll(next.content().present());
      writes.addAll(old == null ? List.of() : old.content().deletion());
    }
    if (own.runsAt().isEmpty()) {
      writes.add(new Write.Delete(assignmentKey));
    }
    stored = null;
    closed = !premises.store().commit(new Transaction(guards, writes)) || own.runsAt().isEmpty();
    stored = own;
  }
}
