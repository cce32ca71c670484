package rioja.networks;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.cluster.store.Guard;
import rioja.fabric.network.NetworkName;
import rioja.networks.book.BookId;
import rioja.networks.book.Edit;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Makes a change in the books, planning it again whenever another builder got there first. */
public final class Scribe {
  private static final long PATIENCE_MILLIS = 10_000;
  private static final long LONGEST_PAUSE_MILLIS = 50;

  /** A change that was made, with what it leaves for the chassis to install. */
  public record Entry<T>(T result, Map<BookId, Long> serials, Atlas atlas) {}

  private final Shelf shelf;
  private final Surroundings surroundings;

  Scribe(Shelf shelf, Surroundings surroundings) {
    this.shelf = shelf;
    this.surroundings = surroundings;
  }

  /**
   * Runs {@code work} until its edit is stored. Work that changes nothing writes nothing.
   *
   * @param office is asked anew for each try, since it refuses once the role has gone
   * @param also further conditions of the write
   */
  public <T> Entry<T> write(
      NetworkName name,
      Supplier<Office> office,
      Supplier<List<Guard>> also,
      BiFunction<Edit, Office, T> work) {
    long deadline = surroundings.nowMillis() + PATIENCE_MILLIS;
    Optional<BookId> unopened = Optional.empty();
    for (long pause = 1;
        surroundings.nowMillis() < deadline;
        pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      Office held = office.get();
      synchronized (shelf) {
        List<Guard> guards = Stream.concat(Stream.of(held.fence()), also.get().stream()).toList();
        Edit edit = shelf.edit(name);
        T result = work.apply(edit, held);
        unopened = edit.unopened(held.atlas().home());
        Optional<Map<BookId, Long>> serials =
            unopened.isEmpty() ? edit.commit(guards) : Optional.empty();
        if (serials.isPresent()) {
          return new Entry<>(result, serials.get(), held.atlas());
        }
      }
      surroundings.pause(pause);
    }
    throw new RefusedException(
        Reason.UNAVAILABLE,
        unopened
            .map(BookId::chassis)
            .map(
                chassis ->
                    "etcd lacks the networks of %s until its manager answers".formatted(chassis))
            .orElse("other changes kept getting ahead of %s; try again".formatted(name)));
  }

  public <T> Entry<T> write(
      NetworkName name, Supplier<Office> office, BiFunction<Edit, Office, T> work) {
    return write(name, office, List::of, work);
  }
}
