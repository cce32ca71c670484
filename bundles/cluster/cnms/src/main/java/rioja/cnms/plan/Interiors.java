package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;

/** Reads from a view what an engine must know of a chassis. */
public final class Interiors {
  private static final int HEAVIEST_LINK = 8;

  private Interiors() {}

  public static Interior of(ChassisView view, Chassis declared) {
    Map<DeviceName, Device.Switch> specs = new HashMap<>();
    Device.switches(declared.possibleDevices())
        .forEach(spec -> specs.putIfAbsent(spec.name(), spec));
    Map<DeviceName, Topology.Node> switches = new LinkedHashMap<>();
    for (SwitchView each : view.switches()) {
      Device.Switch spec = specs.get(each.name());
      if (spec != null && each.state() == DeviceState.ONLINE) {
        switches.put(each.name(), new Topology.Node(each.name(), spec.chip().shape()));
      }
    }
    Map<DeviceName, PortRef> senders = new LinkedHashMap<>();
    List<Topology.Destination> destinations = new ArrayList<>();
    for (NodeView node : view.nodes()) {
      PortRef port = node.attachment();
      if (port != null
          && switches.containsKey(port.device())
          && view.routes().exit(port.device(), node.id()).isPresent()) {
        senders.put(node.name(), port);
        destinations.add(
            new Topology.Destination(node.id(), port, node.kind() == Device.Kind.CONTROLLER));
      }
    }
    return new Interior(
        view.chassis(),
        new Topology(List.copyOf(switches.values()), trunks(view, switches.keySet()), destinations),
        senders,
        new ChassisRoutes(view.routes(), view.bridging().routes()));
  }

  /** New routes avoid a link in proportion to the bandwidth that it lacks. */
  public static int weight(PortView port) {
    LinkMode expected = port.expected();
    LinkMode trained = port.mode();
    if (expected == null || trained == null || !trained.fallsShortOf(expected)) {
      return 1;
    }
    double shortfall = expected.lanes() * expected.gbaud() / (trained.lanes() * trained.gbaud());
    return (int) Math.min(HEAVIEST_LINK, Math.ceil(shortfall));
  }

  private static List<Topology.Trunk> trunks(ChassisView view, Set<DeviceName> switches) {
    List<Topology.Trunk> trunks = new ArrayList<>();
    for (PortView port : view.ports()) {
      PortRef peer = port.peer();
      if (peer != null
          && port.carriesData()
          && port.port().compareTo(peer) < 0
          && switches.containsAll(List.of(port.port().device(), peer.device()))) {
        trunks.add(new Topology.Trunk(port.port(), peer, weight(port)));
      }
    }
    return trunks;
  }
}
