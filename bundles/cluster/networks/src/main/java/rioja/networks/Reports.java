package rioja.networks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Store;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.Book;
import rioja.networks.book.BookId;
import rioja.networks.book.Booking;
import rioja.networks.book.Head;
import rioja.networks.book.Keys;
import rioja.networks.book.Part;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;
import rioja.overlay.Terrain;

/** Describes this region's networks and links. */
public final class Reports {
  private final Shelf shelf;
  private final Offices offices;
  private final Declarations declarations;

  Reports(Shelf shelf, Offices offices, Declarations declarations) {
    this.shelf = shelf;
    this.offices = offices;
    this.declarations = declarations;
  }

  public static String summary(NetworkSpec spec) {
    return "%d members at %s%s"
        .formatted(spec.members().size(), spec.bandwidth(), spec.isolated() ? ", isolated" : "");
  }

  static List<NetworkState.Reservation> links(Part part, Function<BookId, Book> books) {
    return part.books().stream()
        .flatMap(id -> Stream.ofNullable(books.apply(id).booking(part.name()).live()))
        .flatMap(share -> share.links().stream())
        .toList();
  }

  /** As etcd holds them now, so that any board can tell. */
  List<NetworkState> networks(Calls.Query query) {
    NetworkName name = query.name();
    Store store = shelf.store();
    List<KeyValue> stored =
        name == null
            ? store.read(Keys.HEADS).under(Keys.HEADS)
            : store.get(Keys.HEADS + name).stream().toList();
    Map<NetworkName, NetworkState> states = new TreeMap<>();
    for (NetworkSpec spec : offices.gazetteer().site().networks()) {
      if ((name == null || name.equals(spec.name()))
          && offices.home().contains(spec.members().get(0).chassis())) {
        states.put(spec.name(), pending(spec, name == null ? null : List.of()));
      }
    }
    shelf.format().readAll(stored, Head.class).stream()
        .flatMap(head -> head.part().stream())
        .forEach(
            part ->
                states.put(part.name(), part.describe(name == null ? null : storedLinks(part))));
    return List.copyOf(states.values());
  }

  List<LinkCapacity> capacity(Atlas atlas) {
    List<LinkCapacity> links = new ArrayList<>();
    synchronized (shelf) {
      atlas
          .terrains()
          .forEach(
              (chassis, terrain) -> {
                Book book = shelf.book(new BookId(chassis));
                for (Terrain.Way way : terrain.ways()) {
                  links.add(capacity(way.port(), way.peer(), way.mode(), book));
                  if (way.face() == Terrain.Face.ENDPOINT) {
                    links.add(capacity(way.peer(), way.port(), way.mode(), book));
                  }
                }
              });
    }
    return links;
  }

  private static LinkCapacity capacity(PortRef from, PortRef to, LinkMode mode, Book book) {
    Bandwidth total = Bandwidth.of(mode);
    long reserved = book.reserved(from);
    return new LinkCapacity(
        from,
        to,
        mode,
        total,
        new Bandwidth(reserved),
        new Bandwidth(Math.max(0, total.bitsPerSecond() - reserved)),
        book.users(from));
  }

  private List<NetworkState.Reservation> storedLinks(Part part) {
    List<KeyValue> stored =
        part.books().stream()
            .flatMap(id -> shelf.store().get(id.bookings() + part.name()).stream())
            .toList();
    return shelf.format().readAll(stored, Booking.class).stream()
        .flatMap(booking -> Stream.ofNullable(booking.live()))
        .flatMap(share -> share.links().stream())
        .toList();
  }

  private NetworkState pending(NetworkSpec spec, @Nullable List<NetworkState.Reservation> links) {
    return new NetworkState(
        spec.name(),
        spec.members(),
        spec.bandwidth(),
        spec.priority(),
        spec.isolated(),
        Builder.tier(Head.NONE, Optional.of(spec), offices.home()),
        NetworkState.State.PENDING,
        declarations.obstacle(spec.name()).orElse("it has not been built yet"),
        true,
        List.of(),
        links);
  }
}
