package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.Networks;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.Fence;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.Overlay;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** One change of one network, in its head and in all its books at once. */
public final class Edit {
  /** Each takes two of a transaction's writes. */
  private static final int MOST_BOOKS = (Transaction.MAX_OPERATIONS - 2) / 2;

  /** Half of what a board can follow, which leaves room to reroute. */
  private static final int MOST_BOOK_CHARS = Store.MAX_READ_CHARS / 2;

  private final Shelf shelf;
  private final NetworkName name;
  private final Guard headUnchanged;
  private final Head before;
  private final Map<BookId, Book> books = new LinkedHashMap<>();
  private final Map<BookId, Booking> bookings = new LinkedHashMap<>();
  private Head head;

  Edit(Shelf shelf, NetworkName name, Optional<KeyValue> stored) {
    this.shelf = shelf;
    this.name = name;
    headUnchanged =
        new Guard.Modified(Keys.HEADS + name, stored.map(KeyValue::modified).orElse(0L));
    before =
        stored
            .map(
                entry ->
                    shelf
                        .format()
                        .read(entry.value(), Head.class)
                        .orElseThrow(
                            () ->
                                new RefusedException(
                                    Reason.UNAVAILABLE,
                                    "this board cannot read " + entry.key() + "; upgrade it")))
            .orElse(Head.NONE);
    head = before;
  }

  /** As it was stored. */
  public Head head() {
    return before;
  }

  /** A book as it stood when this change first looked, which is what the change will compare. */
  public Book book(BookId id) {
    return books.computeIfAbsent(id, shelf::book);
  }

  public void setLive(@Nullable Holding holding) {
    change(
        holding,
        (id, booking) -> booking.withLive(holding == null ? null : holding.shares().get(id)));
    head = new Head(holding == null ? null : holding.part(), head.promise());
  }

  /** With no holding, it promises that the network can leave. */
  public void prepare(Fence fence, RegionName coordinator, @Nullable Holding holding) {
    change(
        holding,
        (id, booking) -> booking.withPrepared(holding == null ? null : holding.shares().get(id)));
    head =
        new Head(
            head.live(),
            new Head.Promise(fence, coordinator, holding == null ? null : holding.part()));
  }

  public void keepPromise() {
    change(null, (id, booking) -> booking.withLive(booking.prepared()).withPrepared(null));
    head = new Head(requireNonNull(head.promise()).part(), null);
  }

  public void dropPromise() {
    change(null, (id, booking) -> booking.withPrepared(null));
    head = new Head(head.live(), null);
  }

  /** Forgets what a chassis has lifted, and whatever the head does not account for. */
  public void tidy(BookId id, List<Overlay.Layer> lifted) {
    Booking booking = book(id).booking(name);
    Booking kept =
        new Booking(
            booking.live(),
            booking.prepared(),
            booking.retired().stream().filter(each -> !lifted.contains(each)).toList());
    bookings.put(id, head.books().contains(id) ? kept : kept.withLive(null).withPrepared(null));
  }

  /** A book of the change that its primary has yet to put back, and would write over. */
  public Optional<BookId> unopened(Set<ChassisName> home) {
    return bookings.keySet().stream()
        .filter(
            id -> (id.equals(BookId.SEALS) || home.contains(id.chassis())) && !book(id).isOpen())
        .findFirst();
  }

  /**
   * Makes the change, unless something that it rests on has changed.
   *
   * @return the new serial number of each book that changed
   */
  public Optional<Map<BookId, Long>> commit(List<Guard> rights) {
    List<Guard> guards = new ArrayList<>(rights);
    List<Write> writes = new ArrayList<>();
    Map<BookId, Long> serials = new LinkedHashMap<>();
    guards.add(headUnchanged);
    if (!head.equals(before)) {
      writes.add(write(headUnchanged.key(), head, Head.NONE));
    }
    bookings.forEach(
        (id, booking) -> {
          Book book = book(id);
          guards.add(book.unchanged());
          if (!booking.equals(book.booking(name))) {
            serials.put(id, book.serial() + 1);
            writes.add(write(id.bookings() + name, booking, Booking.NONE));
            writes.add(
                new Write.Put(
                    id.serialKey(), shelf.format().write(new Book.Serial(book.serial() + 1))));
          }
        });
    return writes.isEmpty() || shelf.store().commit(new Transaction(guards, writes))
        ? Optional.of(serials)
        : Optional.empty();
  }

  private void change(@Nullable Holding holding, BiFunction<BookId, Booking, Booking> how) {
    List<BookId> added = holding == null ? List.of() : holding.part().books();
    added.forEach(id -> requireRoom(book(id)));
    Stream.concat(head.books().stream(), added.stream())
        .distinct()
        .forEach(
            id ->
                bookings.put(id, how.apply(id, bookings.getOrDefault(id, book(id).booking(name)))));
    if (bookings.size() > MOST_BOOKS) {
      throw new RefusedException(
          Reason.CONFLICT,
          "%s would pass %d chassis of one region, and the limit is %d"
              .formatted(name, bookings.size(), MOST_BOOKS));
    }
  }

  private void requireRoom(Book book) {
    boolean full =
        book.bookings().size() >= Networks.MOST_NETWORKS || book.chars() >= MOST_BOOK_CHARS;
    if (full && !book.bookings().containsKey(name)) {
      throw new RefusedException(
          Reason.CONFLICT,
          "%s has no room for another network: the limit is %d, or %d MiB of records"
              .formatted(
                  Objects.toString(book.id().chassis(), "the region"),
                  Networks.MOST_NETWORKS,
                  MOST_BOOK_CHARS >> 20));
    }
  }

  private Write write(String key, Record value, Record none) {
    return value.equals(none)
        ? new Write.Delete(key)
        : new Write.Put(key, shelf.format().write(value));
  }
}
