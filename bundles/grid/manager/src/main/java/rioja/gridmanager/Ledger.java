package rioja.gridmanager;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.grid.core.Assignment;
import rioja.grid.core.Cargo;
import rioja.grid.core.Departure;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.jobs.Migration;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Reads and writes the grid's records for one term. Every write compares that term. */
final class Ledger {
  private final Store store;
  private final Mirror mirror;
  private final Guard fence;
  private final RecordFormat format = new RecordFormat();
  private @Nullable Scene scene;

  Ledger(Store store, Mirror mirror, Guard fence) {
    this.store = store;
    this.mirror = mirror;
    this.fence = fence;
  }

  /** With all of this board's own writes. */
  Scene scene() {
    Snapshot stored = mirror.current();
    if (scene == null || !scene.stored().equals(stored)) {
      scene = new Scene(stored, format, scene);
    }
    return scene;
  }

  Store store() {
    return store;
  }

  RecordFormat format() {
    return format;
  }

  Write put(String key, Record value) {
    return new Write.Put(key, format.write(value));
  }

  Write put(Part part) {
    return put(part.key(), part);
  }

  /** A write that is refused is not repeated: the change that spoilt it brings another pass. */
  boolean commit(List<Guard> guards, List<Write> writes) {
    return store.commit(
        new Transaction(Stream.concat(Stream.of(fence), guards.stream()).toList(), writes));
  }

  /** For a request, whose maker must hear of a refusal. */
  void insist(List<Guard> guards, List<Write> writes) {
    if (!commit(guards, writes)) {
      throw spoilt();
    }
  }

  Cargo stage(String prefix, byte[] content) {
    return Cargo.stage(store, prefix, content, List.of(fence)).orElseThrow(Ledger::spoilt);
  }

  /** Takes a part back as it was last saved, unless it has been saved again meanwhile. */
  boolean revoke(Scene seen, Part part, Departure why) {
    List<Write> writes = new ArrayList<>(List.of(put(part.leaving(why))));
    part.runsAt()
        .ifPresent(
            agency ->
                writes.add(
                    new Write.Delete(Keys.assignment(agency, part.job(), part.progress().from()))));
    return commit(List.of(seen.stored().unchanged(part.key())), writes);
  }

  /** Asks an agency for some or all of what is left of a part. */
  void call(Scene seen, Part part, double share, Migration.Reason reason) {
    String key = Keys.assignment(part.runsAt().orElseThrow(), part.job(), part.progress().from());
    seen.assignment(part)
        .ifPresent(
            old -> {
              int number =
                  1 + Optional.ofNullable(old.call()).map(Assignment.Call::number).orElse(0);
              commit(
                  List.of(seen.stored().unchanged(key)),
                  List.of(
                      put(
                          key,
                          new Assignment(
                              old.job(), old.from(), new Assignment.Call(number, share, reason)))));
            });
  }

  private static RefusedException spoilt() {
    return new RefusedException(
        Reason.UNAVAILABLE, "the grid's manager has changed meanwhile; try again");
  }
}
