package rioja.networks.plan;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.networks.book.Book;
import rioja.networks.book.BookId;
import rioja.networks.book.Booking;
import rioja.overlay.Gazetteer;

/**
 * Says whether the switches can keep a network apart exactly. They drop packets at the sender's own
 * port, which needs a table for that port, and an entry that tells members from outsiders.
 */
public final class Isolation {
  private Isolation() {}

  /** Which endpoints would leak, if any would. */
  public static Optional<String> leak(NetworkSpec spec, Atlas atlas) {
    if (!spec.isolated()) {
      return Optional.empty();
    }
    Gazetteer gazetteer = atlas.gazetteer();
    boolean spans = spec.chassis().size() > 1;
    List<DeviceName> beside =
        payload(spec.chassis(), gazetteer).filter(each -> !spec.members().contains(each)).toList();
    if (spans && gazetteer.site().idSize() == IdSize.BITS_16 && !beside.isEmpty()) {
      return Optional.of(
          "with 16-bit IDs a switch has one entry for a whole far chassis, so an isolated network across chassis must take them whole; these would leak: "
              + Planner.some(beside));
    }
    boolean hasMembers = !Collections.disjoint(spec.chassis(), atlas.home());
    List<DeviceName> unscreened =
        gazetteer.site().chassis().stream()
            .filter(
                chassis ->
                    hasMembers
                        && atlas.home().contains(chassis.name())
                        && (spans || spec.chassis().contains(chassis.name())))
            .flatMap(chassis -> onFlatSwitches(chassis, gazetteer))
            .distinct()
            .toList();
    return unscreened.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "a switch with one table for all its ports cannot tell senders apart; these would leak: "
                + Planner.some(unscreened));
  }

  /** Why a network cannot stand beside the others in its members' chassis, if it cannot. */
  public static Optional<String> conflict(
      NetworkSpec spec, Atlas atlas, Function<BookId, Book> books) {
    return spec.chassis().stream()
        .filter(atlas.home()::contains)
        .map(chassis -> books.apply(new BookId(chassis)))
        .flatMap(book -> (spec.isolated() ? book.bookings().values() : book.isolated()).stream())
        .flatMap(Booking::shares)
        .map(share -> share.part().spec())
        .filter(other -> (spec.isolated() || other.isolated()) && !other.name().equals(spec.name()))
        .flatMap(other -> split(spec, other).or(() -> split(other, spec)).stream())
        .findFirst();
  }

  private static Optional<String> split(NetworkSpec wall, NetworkSpec other) {
    Map<Boolean, List<DeviceName>> sides =
        other.members().stream().collect(Collectors.partitioningBy(wall.members()::contains));
    List<DeviceName> inside = requireNonNull(sides.get(true));
    List<DeviceName> outside = requireNonNull(sides.get(false));
    return !wall.isolated() || inside.isEmpty() || outside.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s joins %s to %s, and the isolated network %s keeps them apart"
                .formatted(other.name(), inside.get(0), outside.get(0), wall.name()));
  }

  private static Stream<DeviceName> payload(List<ChassisName> chassis, Gazetteer gazetteer) {
    return chassis.stream()
        .flatMap(each -> gazetteer.endpoints(each).stream())
        .filter(each -> each.kind() != Device.Kind.CONTROLLER)
        .map(Device.Endpoint::name)
        .distinct();
  }

  /** With any choice of boards. */
  private static Stream<DeviceName> onFlatSwitches(Chassis chassis, Gazetteer gazetteer) {
    int choices = chassis.slots().stream().mapToInt(slot -> slot.boards().size()).max().orElse(1);
    return IntStream.range(0, choices)
        .mapToObj(
            choice -> chassis.wiring(slot -> slot.boards().get(choice % slot.boards().size())))
        .flatMap(
            wiring ->
                payload(List.of(chassis.name()), gazetteer)
                    .filter(
                        each ->
                            wiring
                                .peerOf(each.port(0))
                                .filter(port -> gazetteer.isFlat(port.device()))
                                .isPresent()));
  }
}
