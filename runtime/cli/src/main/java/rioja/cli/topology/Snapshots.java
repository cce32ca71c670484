package rioja.cli.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cli.topology.Snapshot.Cable;
import rioja.client.Listings;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Wiring;
import rioja.http.documents.Merged;
import rioja.http.documents.Silence;

/** Makes snapshots: of what the boards see, and of what a site declares. */
final class Snapshots {
  private Snapshots() {}

  static Snapshot live(Listings region) {
    return seen(region.switches(), region.nodes(), region.ports());
  }

  static Snapshot seen(
      Merged<SwitchView> switches, Merged<NodeView> nodes, Merged<PortView> ports) {
    Map<ChassisName, Silence> silent = new LinkedHashMap<>();
    Stream.of(switches, nodes, ports)
        .flatMap(list -> list.silent().stream())
        .forEach(each -> silent.putIfAbsent(each.chassis(), each));
    return new Snapshot(
        switches.items().stream()
            .map(each -> new Snapshot.Switch(each.name(), each.label(), each.chip(), each.state()))
            .toList(),
        nodes.items().stream()
            .map(
                each ->
                    new Snapshot.Node(
                        each.name(), each.label(), each.id(), each.kind(), each.state()))
            .toList(),
        cables(ports.items()),
        List.copyOf(silent.values()));
  }

  /** Where the ends of a link disagree, the one with trouble tells more. */
  private static List<Cable> cables(List<PortView> ports) {
    Map<String, Cable> cables = new LinkedHashMap<>();
    for (PortView port : ports) {
      if (port.peer() != null || port.state() != PortView.State.DOWN) {
        Cable cable = new Cable(port.port(), port.peer(), port.state(), port.mode());
        cables.merge(cable.name(), cable, (first, second) -> first.sound() ? second : first);
      }
    }
    return List.copyOf(cables.values());
  }

  /**
   * The site with all in order, and in each slot the type of board that is most like the other's.
   */
  static Snapshot declared(Site site, Snapshot other) {
    Set<String> known = Difference.facts(other).collect(Collectors.toSet());
    List<Device> devices = new ArrayList<>();
    List<Link> links = new ArrayList<>();
    for (Chassis chassis : site.chassis()) {
      Wiring wiring = chassis.wiring(slot -> likest(chassis, slot, known));
      devices.addAll(wiring.switches());
      devices.addAll(wiring.endpoints());
      links.addAll(wiring.links());
    }
    links.addAll(site.fibres());
    return inOrder(devices, links);
  }

  /** The first of those that are equally like. */
  private static BoardType likest(Chassis chassis, Slot slot, Set<String> known) {
    if (slot.boards().size() == 1 || known.isEmpty()) {
      return slot.boards().get(0);
    }
    return Collections.max(
        slot.boards(),
        Comparator.comparingInt(
            board -> {
              Wiring wiring =
                  chassis.wiring(each -> each.equals(slot) ? board : each.boards().get(0));
              return Difference.facts(inOrder(board.devices(), wiring.links()))
                  .mapToInt(fact -> known.contains(fact) ? 1 : -1)
                  .sum();
            }));
  }

  private static Snapshot inOrder(List<Device> devices, List<Link> links) {
    DeviceState online = DeviceState.ONLINE;
    return new Snapshot(
        Device.switches(devices.stream())
            .map(each -> new Snapshot.Switch(each.name(), each.label(), each.chip().name(), online))
            .toList(),
        Device.endpoints(devices.stream())
            .map(
                each ->
                    new Snapshot.Node(each.name(), each.label(), each.id(), each.kind(), online))
            .toList(),
        links.stream()
            .map(link -> new Cable(link.a(), link.b(), PortView.State.UP, link.mode()))
            .toList(),
        List.of());
  }
}
