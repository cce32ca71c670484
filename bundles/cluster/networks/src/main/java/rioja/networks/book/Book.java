package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import rioja.cluster.network.NetworkState;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkName;
import rioja.fabric.routing.Turn;
import rioja.overlay.Cell;

/**
 * One book as etcd last showed it, indexed so that a question costs the same however full it is.
 */
public final class Book {
  /** Rises with each change of a book. */
  public record Serial(long number) {}

  private final BookId id;
  private final RecordFormat format;
  private final Folder<Booking> bookings;
  private final Map<Cell, Map<Integer, Set<NetworkName>>> pins = new HashMap<>();
  private final Map<Turn, Set<NetworkName>> turns = new LinkedHashMap<>();
  private final Map<PortRef, Map<NetworkName, Long>> loads = new HashMap<>();
  private final Map<PortRef, Long> totals = new HashMap<>();
  private final Set<NetworkName> isolated = new TreeSet<>();
  private Guard unchanged;
  private long serial;
  private long turnChanges;

  Book(BookId id, RecordFormat format) {
    this.id = id;
    this.format = format;
    bookings = new Folder<>(id.bookings(), text -> format.read(text, Booking.class));
    unchanged = Guard.absent(id.serialKey());
  }

  public BookId id() {
    return id;
  }

  public long serial() {
    return serial;
  }

  public Guard unchanged() {
    return unchanged;
  }

  /** Whether a primary has put its copy there, if only an empty one. Until then, more may come. */
  public boolean isOpen() {
    return !unchanged.equals(Guard.absent(id.serialKey()));
  }

  /** The size of its records. */
  public long chars() {
    return bookings.chars();
  }

  public NavigableMap<NetworkName, Booking> bookings() {
    return bookings.records();
  }

  /** The bookings that have a share of an isolated network. */
  public List<Booking> isolated() {
    return isolated.stream().map(this::booking).toList();
  }

  public Booking booking(NetworkName name) {
    return bookings().getOrDefault(name, Booking.NONE);
  }

  /** The exits to which other networks hold an entry: more than one only while one is moving. */
  public List<Integer> exits(Cell cell, NetworkName except) {
    return pins.getOrDefault(cell, Map.of()).entrySet().stream()
        .filter(exit -> hasOthers(exit.getValue(), except))
        .map(Map.Entry::getKey)
        .toList();
  }

  public Set<Turn> turns() {
    return Collections.unmodifiableSet(turns.keySet());
  }

  public List<Turn> turns(NetworkName except) {
    return turns.keySet().stream()
        .filter(turn -> hasOthers(requireNonNull(turns.get(turn)), except))
        .toList();
  }

  /** Rises whenever {@link #turns()} changes. */
  public long turnChanges() {
    return turnChanges;
  }

  /** In bits a second, on the link that leaves a port. */
  public long reserved(PortRef from) {
    return totals.getOrDefault(from, 0L);
  }

  public long reserved(PortRef from, NetworkName except) {
    return reserved(from) - loads.getOrDefault(from, Map.of()).getOrDefault(except, 0L);
  }

  public int users(PortRef from) {
    return loads.getOrDefault(from, Map.of()).size();
  }

  /** The serial number is written last, so nothing counts as changed until it has. */
  void read(Snapshot stored) {
    if (!stored.unchanged(id.serialKey()).equals(unchanged)) {
      unchanged = stored.unchanged(id.serialKey());
      serial =
          stored
              .get(id.serialKey())
              .flatMap(entry -> format.read(entry.value(), Serial.class))
              .map(Serial::number)
              .orElse(0L);
      bookings.read(
          stored,
          (name, before, after) -> {
            Optional.ofNullable(before)
                .ifPresent(booking -> booking.shares().forEach(share -> strike(name, share)));
            Optional.ofNullable(after)
                .ifPresent(booking -> booking.shares().forEach(share -> enter(name, share)));
          });
    }
  }

  /** Of a live and a prepared share only one will stay, so the larger reservation counts. */
  private void enter(NetworkName name, Share share) {
    if (share.part().spec().isolated()) {
      isolated.add(name);
    }
    int known = turns.size();
    Cell.unpack(share.pins())
        .forEach(
            (cell, port) -> {
              pins.computeIfAbsent(cell, any -> new TreeMap<>())
                  .computeIfAbsent(port, any -> new HashSet<>())
                  .add(name);
              turns.computeIfAbsent(cell.turnTo(port), any -> new HashSet<>()).add(name);
            });
    turnChanges += turns.size() - known;
    for (NetworkState.Reservation link : share.links()) {
      Map<NetworkName, Long> users = loads.computeIfAbsent(link.from(), any -> new HashMap<>());
      long before = users.getOrDefault(name, 0L);
      totals.merge(
          link.from(),
          users.merge(name, link.reserved().bitsPerSecond(), Math::max) - before,
          Long::sum);
    }
  }

  private void strike(NetworkName name, Share share) {
    isolated.remove(name);
    int known = turns.size();
    Cell.unpack(share.pins())
        .forEach(
            (cell, port) -> {
              pins.computeIfPresent(cell, (same, exits) -> leave(exits, port, name) ? null : exits);
              leave(turns, cell.turnTo(port), name);
            });
    turnChanges += known - turns.size();
    for (NetworkState.Reservation link : share.links()) {
      Long held = requireNonNull(loads.get(link.from())).remove(name);
      totals.merge(link.from(), held == null ? 0 : -held, Long::sum);
    }
  }

  /** Says whether nobody is left at all. */
  private static <K> boolean leave(Map<K, Set<NetworkName>> users, K key, NetworkName name) {
    users.computeIfPresent(
        key, (same, names) -> names.remove(name) && names.isEmpty() ? null : names);
    return users.isEmpty();
  }

  private static boolean hasOthers(Set<NetworkName> users, NetworkName except) {
    return users.size() > 1 || !users.contains(except);
  }
}
