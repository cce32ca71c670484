package rioja.networks.federation;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.Fence;
import rioja.fabric.network.NetworkName;
import rioja.networks.Offices;
import rioja.networks.book.Keys;
import rioja.networks.book.Shelf;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** This region's highest fencing number, and the decisions that it has yet to deliver. */
public final class Registry {
  /** Once it is {@code closed}, nothing more is written under the number. */
  record Mark(Fence fence, boolean closed) {}

  /** A change that is made, wherever it has not arrived yet. */
  record Decision(NetworkName name, Fence fence, List<RegionName> regions) {}

  private final Shelf shelf;
  private final Offices offices;
  private final Set<Fence> underWay = ConcurrentHashMap.newKeySet();
  private final Set<Fence> delivering = ConcurrentHashMap.newKeySet();

  public Registry(Shelf shelf, Offices offices) {
    this.shelf = shelf;
    this.offices = offices;
  }

  /**
   * Shuts out all earlier holders of the mutex. The guard holds until a later one does the same.
   */
  Guard raise(Fence fence) {
    Mark open = new Mark(fence, false);
    if (!advance(open).equals(open)) {
      throw new RefusedException(
          Reason.UNAVAILABLE, "the mutex has passed to another change meanwhile; try again");
    }
    return new Guard.Holds(Keys.FENCE, shelf.format().write(open));
  }

  /** The changes that this board is coordinating and has not decided. */
  Set<Fence> underWay() {
    return underWay;
  }

  /** Those whose decision is being delivered. */
  Set<Fence> delivering() {
    return delivering;
  }

  void decide(Decision decision) {
    write(
        List.of(raise(decision.fence())),
        new Write.Put(key(decision.fence()), shelf.format().write(decision)));
  }

  /** It closes the number before it looks, so that no decision can follow the answer. */
  Optional<Boolean> ruling(Fence fence) {
    if (underWay.contains(fence)) {
      return Optional.empty();
    }
    advance(new Mark(fence, true));
    return Optional.of(shelf.store().get(key(fence)).isPresent());
  }

  List<Decision> decisions() {
    return shelf
        .format()
        .readAll(shelf.store().read(Keys.DECISIONS).under(Keys.DECISIONS), Decision.class);
  }

  void forget(Decision delivered) {
    write(List.of(), new Write.Delete(key(delivered.fence())));
  }

  /** Gives the mark that stands afterwards. */
  private Mark advance(Mark next) {
    Optional<KeyValue> entry = shelf.store().get(Keys.FENCE);
    Optional<Mark> later =
        entry
            .flatMap(each -> shelf.format().read(each.value(), Mark.class))
            .filter(
                stored ->
                    Comparator.comparing(Mark::fence)
                            .thenComparing(Mark::closed)
                            .compare(stored, next)
                        >= 0);
    if (later.isEmpty()) {
      try {
        write(
            List.of(new Guard.Modified(Keys.FENCE, entry.map(KeyValue::modified).orElse(0L))),
            new Write.Put(Keys.FENCE, shelf.format().write(next)));
      } catch (RefusedException failure) {
        if (shelf.store().get(Keys.FENCE).equals(entry)) {
          throw failure;
        }
        // A ruling on an older number may have got in between.
        return advance(next);
      }
    }
    return later.orElse(next);
  }

  private void write(List<Guard> guards, Write write) {
    List<Guard> all = Stream.concat(Stream.of(offices.voice().fence()), guards.stream()).toList();
    if (!shelf.store().commit(new Transaction(all, List.of(write)))) {
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "the mutex or the CNMS's role has passed to another meanwhile; try again");
    }
  }

  private static String key(Fence fence) {
    return Keys.DECISIONS + fence;
  }
}
