package rioja.twin;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mechanics: which boards are in their slots, and where the cables lead. */
final class Rack {
  /** A board that belongs to a slot, fitted or pulled. Its devices go by the slot's name. */
  private record Seat(Board board, List<Cable> cables) {
    Seat(Board board) {
      this(board, board.links().stream().map(Cable::new).toList());
    }
  }

  private final Fabric fabric;
  private final Blueprint blueprint;
  private final List<Cable> backplane = new ArrayList<>();
  private final Map<String, Seat> seats = new LinkedHashMap<>();

  /** The boards that were moved, by the slot that each is in now. */
  private final Map<String, Seat> visitors = new LinkedHashMap<>();

  Rack(Fabric fabric, Blueprint blueprint) {
    this.fabric = fabric;
    this.blueprint = blueprint;
    blueprint.links().forEach(link -> backplane.add(new Cable(link)));
    blueprint.boards().forEach(board -> seats.computeIfAbsent(board.slot(), s -> new Seat(board)));
    for (Part part : parts().toList()) {
      if (fabric.devices.put(part.name(), Device.cold(fabric, part)) != null) {
        throw new IllegalArgumentException("two devices are named " + part.name());
      }
    }
    requireOneLinkPerPort();
    rewire();
  }

  private void requireOneLinkPerPort() {
    Set<Port> used = new HashSet<>();
    for (Cable cable : cables()) {
      for (End end : List.of(cable.a, cable.b)) {
        Port port = end instanceof End.Pin pin ? fabric.port(pin) : portAt(end);
        if (port != null && !used.add(port)) {
          throw new IllegalArgumentException("two links end at " + port.pin());
        }
      }
    }
  }

  /** The parts that would be fitted if nothing were pulled or moved. A board fills its slot. */
  private Stream<Part> parts() {
    return Stream.concat(
        blueprint.parts().stream().filter(part -> !inAny(seats.keySet(), part)),
        seats.values().stream().flatMap(seat -> seat.board().parts().stream()));
  }

  private static boolean inAny(Set<String> slots, Part part) {
    return slots.stream().anyMatch(slot -> within(part.name(), slot));
  }

  private static boolean within(String name, String place) {
    return name.startsWith(place)
        && (name.length() == place.length() || name.charAt(place.length()) == '/');
  }

  List<Device> devicesIn(String place) {
    List<Device> found =
        fabric.devices.values().stream().filter(device -> within(device.name, place)).toList();
    if (found.isEmpty() && parts().noneMatch(part -> within(part.name(), place))) {
      throw new IllegalArgumentException("the twin has no chassis, slot or device named " + place);
    }
    return found;
  }

  boolean pull(String place) {
    List<Device> leaving = devicesIn(place);
    for (Device device : leaving) {
      fabric.devices.remove(device.name);
      device.fitted = false;
    }
    rewire();
    visitors.keySet().removeIf(this::empty);
    for (Device device : leaving) {
      if (device instanceof Endpoint endpoint) {
        endpoint.forgetId();
        fabric.forgetEvents(endpoint);
      }
    }
    return !leaving.isEmpty();
  }

  /** Fits cold whatever is missing from a place. */
  boolean insert(String place) {
    int before = devicesIn(place).size();
    parts()
        .filter(part -> within(part.name(), place) && !fabric.devices.containsKey(part.name()))
        .filter(part -> !inAny(visitors.keySet(), part))
        .forEach(part -> fabric.devices.put(part.name(), Device.cold(fabric, part)));
    rewire();
    return devicesIn(place).size() > before;
  }

  void insert(String slot, String type) {
    List<Board> choices = blueprint.boards().stream().filter(b -> b.slot().equals(slot)).toList();
    insert(
        choices.stream()
            .filter(board -> board.type().equals(type))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "%s takes no board of type %s, only %s"
                            .formatted(slot, type, choices.stream().map(Board::type).toList()))));
  }

  void insert(Board board) {
    if (!empty(board.slot())) {
      throw new IllegalArgumentException(board.slot() + " is not empty: pull it first");
    }
    seats.put(board.slot(), new Seat(board));
    insert(board.slot());
  }

  private boolean empty(String slot) {
    return fabric.devices.keySet().stream().noneMatch(name -> within(name, slot));
  }

  /** Moves a board without a reset. Links within it stay up. */
  void move(String from, String to) {
    List<Device> moving = devicesIn(from);
    if (moving.isEmpty() || !devicesIn(to).isEmpty()) {
      throw new IllegalArgumentException("a board moves from a full slot to an empty one");
    }
    for (Device device : moving) {
      fabric.devices.remove(device.name);
      device.name = to + device.name.substring(from.length());
      fabric.devices.put(device.name, device);
    }
    Seat seat = visitors.remove(from);
    if (seat == null && seats.containsKey(from)) {
      seat = seats.put(from, new Seat(seats.get(from).board()));
    }
    if (seat != null) {
      for (Cable cable : seat.cables()) {
        cable.a = renamed(cable.a, from, to);
        cable.b = renamed(cable.b, from, to);
      }
      visitors.put(to, seat);
    }
    rewire();
  }

  private static End renamed(End end, String from, String to) {
    return end instanceof End.Pin pin && within(pin.device(), from)
        ? new End.Pin(to + pin.device().substring(from.length()), pin.port())
        : end;
  }

  Cable cableAt(End.Pin pin) {
    return findCable(fabric.port(pin))
        .orElseThrow(() -> new IllegalArgumentException("there is no link at " + pin));
  }

  private Optional<Cable> findCable(Port port) {
    return cables().stream()
        .filter(cable -> portAt(cable.a) == port || portAt(cable.b) == port)
        .findFirst();
  }

  /** Unplugs a cable, and puts each end's outbound ackID this far ahead of what is expected. */
  void offsetAckIds(Cable cable, int ahead) {
    cable.unplug();
    Port a = portAt(cable.a);
    Port b = portAt(cable.b);
    if (a != null && b != null) {
      a.outbound = b.inbound + ahead;
      b.outbound = a.inbound + ahead;
    }
  }

  /** Joins two ports with a new cable, in place of those that ended there. */
  void recable(End.Pin a, End.Pin b) {
    if (a.equals(b)) {
      throw new IllegalArgumentException("a link needs two ports");
    }
    List<Cable> old =
        Stream.of(fabric.port(a), fabric.port(b)).flatMap(p -> findCable(p).stream()).toList();
    if (!backplane.containsAll(old)) {
      throw new IllegalArgumentException("a link within a board cannot be re-cabled");
    }
    old.forEach(Cable::unplug);
    backplane.removeAll(old);
    backplane.add(new Cable(new Link(a, b, old.isEmpty() ? Training.USUAL : old.get(0).nominal)));
    rewire();
  }

  /** Makes the links agree with the cables. All that go down do so before any comes up. */
  void rewire() {
    List<Cable> cables = cables();
    cables.forEach(cable -> cable.leaveUnless(portAt(cable.a), portAt(cable.b)));
    // The watch knows a turn by its ports, so it must forget the old ones before these lead
    // elsewhere.
    fabric.watch.settle();
    cables.forEach(cable -> cable.join(portAt(cable.a), portAt(cable.b)));
  }

  private List<Cable> cables() {
    List<Cable> cables = new ArrayList<>(backplane);
    Map<String, Seat> current = new LinkedHashMap<>(seats);
    current.putAll(visitors);
    current.values().forEach(seat -> cables.addAll(seat.cables()));
    return cables;
  }

  private @Nullable Port portAt(End end) {
    End.Pin pin = end instanceof End.Connector connector ? behind(connector) : (End.Pin) end;
    Device device = pin == null ? null : fabric.devices.get(pin.device());
    return pin == null || device == null || pin.port() >= device.ports.length
        ? null
        : device.ports[pin.port()];
  }

  private End.@Nullable Pin behind(End.Connector connector) {
    Seat seat = visitors.getOrDefault(connector.slot(), seats.get(connector.slot()));
    End.Pin pin = seat == null ? null : seat.board().connectors().get(connector.name());
    return seat == null || pin == null
        ? null
        : (End.Pin) renamed(pin, seat.board().slot(), connector.slot());
  }
}
