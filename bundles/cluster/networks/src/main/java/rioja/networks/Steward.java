package rioja.networks;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.network.NetworkState;
import rioja.cluster.records.Alarm;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.Overlay;
import rioja.networks.book.BookId;
import rioja.networks.book.Booking;
import rioja.networks.book.Edit;
import rioja.networks.book.Head;
import rioja.networks.book.Part;
import rioja.networks.book.Share;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;

/**
 * Looks after the networks between orders. The active CNMS does it for the region, so that all
 * tiers share one order of priority. While there is none, each primary does it for its chassis.
 */
final class Steward {
  private final Surroundings surroundings;
  private final Shelf shelf;
  private final Offices offices;
  private final Installer installer;
  private final Declarations declarations;
  private final Mender mender;
  private List<Alarm> alarms = List.of();
  private volatile boolean regional;

  Steward(
      Surroundings surroundings,
      Shelf shelf,
      Offices offices,
      Installer installer,
      Declarations declarations) {
    this.surroundings = surroundings;
    this.shelf = shelf;
    this.offices = offices;
    this.installer = installer;
    this.declarations = declarations;
    mender = new Mender(surroundings, shelf);
  }

  /** Says whether this board is the steward, and gives up what it followed if it no longer is. */
  synchronized boolean takeOffice() {
    boolean now = surroundings.voice().isPresent();
    if (regional && !now) {
      synchronized (shelf) {
        shelf.keepOnly(Set.of(new BookId(offices.ownChassis()), BookId.SEALS));
      }
      offices.leaveRegion();
    }
    regional = now;
    boolean steward =
        surroundings.site().isPresent()
            && (now || (surroundings.cnms().isEmpty() && surroundings.primaryFence().isPresent()));
    if (!steward) {
      declarations.forget();
      raise(List.of());
    }
    return steward;
  }

  /** The networks that it answers for. */
  List<Part> parts() {
    synchronized (shelf) {
      if (regional) {
        return shelf.heads().values().stream().flatMap(head -> head.part().stream()).toList();
      }
      return shelf.book(new BookId(offices.ownChassis())).bookings().values().stream()
          .flatMap(booking -> Stream.ofNullable(booking.live()))
          .map(Share::part)
          .filter(part -> part.tier() == NetworkState.Tier.CHASSIS)
          .toList();
    }
  }

  /** What the site file asks for and is not so yet. */
  List<Order> declared() {
    Set<ChassisName> home = offices.home();
    return declarations.orders(
        offices.gazetteer().site(),
        parts(),
        spec ->
            regional
                ? home.contains(spec.members().get(0).chassis())
                : spec.chassis().equals(List.of(offices.ownChassis())));
  }

  /** Says whether it finished. */
  synchronized boolean mend() {
    boolean finished = true;
    if (!parts().isEmpty()) {
      Office office = office();
      synchronized (shelf) {
        finished = mender.mend(office, parts());
      }
    }
    if (finished) {
      Stream<Alarm> degraded =
          parts().stream()
              .flatMap(
                  part ->
                      Stream.ofNullable(part.condition().trouble())
                          .map(why -> new Alarm("network-degraded", part.name().text(), why)));
      raise(Stream.concat(degraded, declarations.alarms()).toList());
    }
    return finished;
  }

  /** Forgets what the chassis confirm that they have lifted. */
  void tidy() {
    Map<BookId, Map<NetworkName, Booking>> untidy = untidy();
    if (untidy.isEmpty()) {
      return;
    }
    Office office = office();
    Map<BookId, Long> serials = serials(untidy.keySet());
    Set<ChassisName> silent =
        installer.attempt(Installer.concerned(serials, office.atlas()), serials);
    untidy.forEach(
        (id, bookings) -> {
          ChassisName chassis = id.chassis();
          if (chassis == null
              ? silent.isEmpty()
              : !silent.contains(chassis) && !office.atlas().unmanaged().contains(chassis)) {
            bookings.forEach((name, booking) -> forget(id, name, booking.retired(), office));
          }
        });
  }

  /** Says whether every chassis that has a manager has opened its book, and holds it. */
  boolean installed() {
    Atlas atlas = office().atlas();
    synchronized (shelf) {
      if (!atlas.home().stream()
          .allMatch(
              each -> atlas.unmanaged().contains(each) || shelf.book(new BookId(each)).isOpen())) {
        return false;
      }
    }
    Map<BookId, Long> serials = serials(books());
    serials.values().removeIf(serial -> serial == 0);
    return installer.attempt(Installer.concerned(serials, atlas), serials).isEmpty();
  }

  Office office() {
    return regional ? offices.region() : offices.chassis();
  }

  private void forget(BookId id, NetworkName name, List<Overlay.Layer> lifted, Office office) {
    synchronized (shelf) {
      Edit edit = shelf.edit(name);
      edit.tidy(id, lifted);
      // If another builder got ahead, the next pass tries again.
      edit.commit(List.of(office.fence()));
    }
  }

  private Map<BookId, Map<NetworkName, Booking>> untidy() {
    Map<BookId, Map<NetworkName, Booking>> untidy = new LinkedHashMap<>();
    synchronized (shelf) {
      Map<NetworkName, Head> heads = regional ? shelf.heads() : Map.of();
      for (BookId id : books()) {
        shelf
            .book(id)
            .bookings()
            .forEach(
                (name, booking) -> {
                  if (!booking.retired().isEmpty()
                      || (regional && !heads.getOrDefault(name, Head.NONE).books().contains(id))) {
                    untidy.computeIfAbsent(id, any -> new TreeMap<>()).put(name, booking);
                  }
                });
      }
    }
    return untidy;
  }

  private Map<BookId, Long> serials(Collection<BookId> ids) {
    synchronized (shelf) {
      return ids.stream().collect(Collectors.toMap(id -> id, id -> shelf.book(id).serial()));
    }
  }

  private List<BookId> books() {
    return regional
        ? Stream.concat(offices.home().stream().sorted().map(BookId::new), Stream.of(BookId.SEALS))
            .toList()
        : List.of(new BookId(offices.ownChassis()));
  }

  private void raise(List<Alarm> current) {
    if (!current.equals(alarms)) {
      alarms = current;
      surroundings.setAlarms(current);
    }
  }
}
