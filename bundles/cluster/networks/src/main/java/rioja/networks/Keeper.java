package rioja.networks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import rioja.cluster.peer.Nothing;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.network.Overlay;
import rioja.fabric.network.OverlaySource;
import rioja.networks.book.Book;
import rioja.networks.book.BookId;
import rioja.networks.book.Booking;
import rioja.networks.book.Head;
import rioja.networks.book.Keys;
import rioja.networks.book.Share;
import rioja.networks.book.Shelf;
import rioja.platform.Subscription;

/**
 * Shows this board's manager its chassis's book. It keeps a local copy, so that networks outlast
 * etcd, and as primary it puts that back if etcd has lost it.
 */
public final class Keeper implements OverlaySource {
  private static final String FILE = "networks.json";

  /** A book at one moment. */
  record Copy(long serial, SortedMap<NetworkName, Booking> bookings) {
    static final Copy NONE = new Copy(0, Collections.emptySortedMap());

    Copy {
      requireNonNull(bookings);
    }
  }

  record Copies(ChassisName chassis, Copy book, Copy seals) {
    Copies {
      Stream.of(chassis, book, seals).forEach(Objects::requireNonNull);
    }
  }

  private record Waiter(Calls.Serials serials, CompletableFuture<Void> reached) {}

  private final Surroundings surroundings;
  private final Shelf shelf;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
  private IdentityHashMap<Share, Overlay.Layer> layers = new IdentityHashMap<>();
  private volatile Copies copies;
  private volatile Copies saved;
  private volatile Optional<Overlay> overlay = Optional.empty();

  Keeper(ChassisName chassis, Shelf shelf, Surroundings surroundings) {
    this.surroundings = surroundings;
    this.shelf = shelf;
    copies =
        surroundings
            .load(FILE)
            .flatMap(bytes -> shelf.format().read(new String(bytes, UTF_8), Copies.class))
            .filter(each -> each.chassis().equals(chassis))
            .orElse(new Copies(chassis, Copy.NONE, Copy.NONE));
    saved = copies;
  }

  @Override
  public Optional<Overlay> overlay() {
    return overlay;
  }

  @Override
  public Subscription onChange(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Takes in what etcd holds. */
  public void refresh() {
    synchronized (shelf) {
      Copies known = copies;
      show(
          new Copies(
              known.chassis(),
              latest(new BookId(known.chassis()), known.book()),
              latest(BookId.SEALS, known.seals())));
    }
  }

  /** Goes by the local copy, unless etcd has been read. */
  public synchronized void makeDo() {
    show(copies);
  }

  /** Writes the local copy, if it has changed. Nobody waits for this, since etcd has the change. */
  public void save() {
    Copies current = copies;
    if (!current.equals(saved)) {
      surroundings.save(FILE, shelf.format().write(current).getBytes(UTF_8));
      saved = current;
    }
  }

  /** Completes once the switches hold these books, or later ones. */
  public CompletableFuture<Nothing> install(Calls.Serials serials) {
    Waiter waiter = new Waiter(serials, new CompletableFuture<>());
    CompletableFuture<Nothing> installed =
        waiter
            .reached()
            .thenCompose(any -> surroundings.overlaid())
            .thenApply(any -> new Nothing());
    waiters.add(waiter);
    answer();
    return installed;
  }

  private synchronized void show(Copies next) {
    boolean news = overlay.isEmpty() || !next.equals(copies);
    if (news) {
      overlay = Optional.of(overlayOf(next));
      copies = next;
      listeners.forEach(Runnable::run);
    }
    answer();
  }

  private void answer() {
    Copies now = copies;
    waiters.removeIf(
        each ->
            overlay.isPresent()
                && now.book().serial() >= each.serials().book()
                && now.seals().serial() >= each.serials().seals()
                && (each.reached().complete(null) || each.reached().isDone()));
  }

  private Overlay overlayOf(Copies books) {
    List<Booking> bookings =
        Stream.of(books.book(), books.seals())
            .flatMap(each -> each.bookings().values().stream())
            .toList();
    IdentityHashMap<Share, Overlay.Layer> known = layers;
    layers = new IdentityHashMap<>();
    return new Overlay(
        bookings.stream()
            .flatMap(each -> Stream.ofNullable(each.live()))
            .map(
                share ->
                    layers.computeIfAbsent(
                        share, any -> known.computeIfAbsent(share, Share::layer)))
            .sorted(Comparator.comparing(Overlay.Layer::spec, NetworkSpec.BY_PRIORITY))
            .toList(),
        bookings.stream().flatMap(each -> each.retired().stream()).toList());
  }

  /**
   * A standby follows its primary, even backwards: it may be a spare that brought another's copy.
   */
  private Copy latest(BookId id, Copy copy) {
    Book stored = shelf.book(id);
    if (stored.serial() < copy.serial() || !stored.isOpen()) {
      Optional<Guard> fence = surroundings.primaryFence();
      fence.ifPresent(guard -> putBack(stored, copy, guard));
      if (fence.isPresent() || !stored.isOpen() || !hasOtherPrimary()) {
        return copy;
      }
    }
    return new Copy(stored.serial(), new TreeMap<>(stored.bookings()));
  }

  private boolean hasOtherPrimary() {
    return surroundings.roles().stream()
        .filter(each -> each.name().equals(copies.chassis()))
        .anyMatch(each -> each.primary() != null && !surroundings.board().equals(each.primary()));
  }

  /** The serial number goes last, so a restore that is broken off begins again. */
  private void putBack(Book stored, Copy copy, Guard fence) {
    RecordFormat format = shelf.format();
    List<Write> writes = new ArrayList<>();
    stored.bookings().keySet().stream()
        .filter(name -> !copy.bookings().containsKey(name))
        .forEach(name -> writes.add(new Write.Delete(stored.id().bookings() + name)));
    copy.bookings()
        .forEach(
            (name, booking) -> {
              writes.add(
                  new Write.Put(
                      stored.id().bookings() + name, format.write(booking.withPrepared(null))));
              Share live = booking.live();
              if (live != null) {
                writes.add(
                    new Write.Put(Keys.HEADS + name, format.write(new Head(live.part(), null))));
              }
            });
    writes.add(
        new Write.Put(stored.id().serialKey(), format.write(new Book.Serial(copy.serial()))));
    for (Transaction part : Transaction.split(List.of(fence, stored.unchanged()), writes)) {
      if (!shelf.store().commit(part)) {
        return;
      }
    }
  }
}
