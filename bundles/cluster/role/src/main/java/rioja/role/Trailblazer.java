package rioja.role;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;

/**
 * Writes the routes between the two controllers into switches that no manager has set up, so that a
 * cold starter can reach its peer's port. The caller holds each switch's host lock.
 */
final class Trailblazer {
  private final Seat seat;
  private final Seat.Post peer;
  private final Collection<SwitchDriver> drivers;
  private final Map<DeviceName, Integer> hopsToPeer = new HashMap<>();

  Trailblazer(Seat seat, Seat.Post peer, Collection<SwitchDriver> drivers) {
    this.seat = seat;
    this.peer = peer;
    this.drivers = drivers;
    Deque<Device.Switch> frontier = new ArrayDeque<>(List.of(peer.home()));
    hopsToPeer.put(peer.home().name(), 0);
    while (!frontier.isEmpty()) {
      Device.Switch here = frontier.remove();
      for (int port : here.ports()) {
        beyond(here, port)
            .filter(next -> hopsToPeer.putIfAbsent(next.at().name(), distance(here) + 1) == null)
            .ifPresent(next -> frontier.add(next.at()));
      }
    }
  }

  /** A switch, and the port through which the template says that a request enters it. */
  record Entry(Device.Switch at, int port) {}

  /** Routes both controllers through one switch, and says where the peer's route leads next. */
  Optional<Entry> pass(Entry entry, Registers registers) {
    Device.Switch here = entry.at();
    Identity identity = new Identity(registers.read(Csr.IDENTITY));
    Optional<SwitchDriver> driver =
        SwitchDriver.choose(drivers, here.chip(), identity, registers.read(Csr.FEATURES));
    if (driver.isEmpty()) {
      return Optional.empty();
    }
    RegisterMap map = RegisterMap.read(registers);
    Optional<Integer> exit =
        here.ports().stream()
            .filter(port -> leadsCloser(here, port))
            .filter(port -> new SerialPort(registers, map, port).status().up())
            .findFirst();
    if (exit.isEmpty()) {
      return Optional.empty();
    }
    DeviceId limit = new DeviceId(registers.read(Csr.ROUTE_LIMIT) & 0xFFFF);
    SwitchFacts facts = new SwitchFacts(identity, map, limit, seat.chassis().idSize());
    RouteTable table = driver.get().open(registers, facts).routes();
    Set<DeviceId> ids = new TreeSet<>(seat.chassis().ids());
    ids.add(DeviceId.SCOUT);
    table.settings(ids, here.ports()).forEach(setting -> setting.writeTo(registers));
    table.write(seat.own().id(), Exit.port(entry.port()));
    table.write(peer.id(), Exit.port(exit.get()));
    return beyond(here, exit.get());
  }

  private boolean leadsCloser(Device.Switch here, int port) {
    return beyond(here, port).filter(next -> distance(next.at()) < distance(here)).isPresent();
  }

  private int distance(Device.Switch from) {
    return hopsToPeer.getOrDefault(from.name(), Integer.MAX_VALUE);
  }

  private Optional<Entry> beyond(Device.Switch here, int port) {
    Wiring wiring = seat.wiring();
    return wiring
        .peerOf(here.name().port(port))
        .flatMap(
            far ->
                Device.switches(wiring.device(far.device()).stream())
                    .map(next -> new Entry(next, far.number()))
                    .findFirst());
  }
}
