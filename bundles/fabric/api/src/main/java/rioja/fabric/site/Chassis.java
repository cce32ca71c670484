package rioja.fabric.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;

/**
 * The fullest possible chassis. What is really fitted is always a subset of it.
 *
 * @param number 1 to 254; the high byte of its IDs where they have 16 bits
 * @param devices the switches and endpoints outside the slots, the controllers among them
 * @param traces the backplane's wiring
 * @param bridges switch ports that lead to other chassis, and are never explored
 * @param unmanaged IDs whose table entries Rioja neither reads nor writes
 */
public record Chassis(
    ChassisName name,
    int number,
    IdSize idSize,
    List<Device> devices,
    List<Slot> slots,
    List<Trace> traces,
    Set<PortRef> bridges,
    Set<DeviceId> unmanaged) {
  public Chassis {
    devices = List.copyOf(devices);
    slots = List.copyOf(slots);
    traces = List.copyOf(traces);
    bridges = Set.copyOf(bridges);
    unmanaged = Set.copyOf(unmanaged);
  }

  /** One or two controllers, in the order of their rank. Each is wired to a backplane switch. */
  public List<Device.Endpoint> controllers() {
    return Device.endpoints(devices.stream())
        .filter(endpoint -> endpoint.kind() == Device.Kind.CONTROLLER)
        .toList();
  }

  /** Every device that any choice of boards could bring. One name may stand more than once. */
  public Stream<Device> possibleDevices() {
    return Stream.concat(
        devices.stream(),
        slots.stream().flatMap(slot -> slot.boards().stream()).flatMap(b -> b.devices().stream()));
  }

  /** Every ID that any choice of boards could bring. */
  public SortedSet<DeviceId> ids() {
    return Device.endpoints(possibleDevices())
        .map(Device.Endpoint::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The names of all possible switches. A switch's index here is its position in its tag. */
  public List<DeviceName> switchPositions() {
    return Device.switches(possibleDevices()).map(Device::name).distinct().toList();
  }

  /** The chassis with the first listed type of board in every slot. */
  public Wiring wiring() {
    return wiring(slot -> slot.boards().get(0));
  }

  /** The chassis with the chosen type of board in each slot. */
  public Wiring wiring(Function<Slot, BoardType> choice) {
    List<Device> fitted = new ArrayList<>(devices);
    List<Link> links = new ArrayList<>();
    Map<Terminal, PortRef> mated = new HashMap<>();
    for (Slot slot : slots) {
      BoardType board = choice.apply(slot);
      fitted.addAll(board.devices());
      links.addAll(board.links());
      board
          .connectors()
          .forEach((key, port) -> mated.put(new Terminal.Connector(slot.name(), key), port));
    }
    for (Trace trace : traces) {
      PortRef a = trace.a() instanceof Terminal.Pin pin ? pin.port() : mated.get(trace.a());
      PortRef b = trace.b() instanceof Terminal.Pin pin ? pin.port() : mated.get(trace.b());
      if (a != null && b != null) {
        links.add(new Link(a, b, trace.mode()));
      }
    }
    return new Wiring(fitted, links);
  }
}
