package rioja.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.TableShape;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SlotView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;

/** A site and views of the size of a full chassis. */
final class Samples {
  static final ChassisName C0 = new ChassisName("c0");
  static final PortRef PORT = PortRef.parse("c0/sw0:3");

  private Samples() {}

  static Site site() {
    var chip = new Chip("standard", null, new TableShape.Flat(new DeviceId(255)), null);
    List<Device> devices = List.of(new Device.Switch(PORT.device(), "", chip, List.of(2, 3)));
    IdSize ids = IdSize.values()[0];
    var chassis = new Chassis(C0, 1, ids, devices, List.of(), List.of(), Set.of(), Set.of());
    return new Site(ids, List.of(chassis), List.of(), List.of());
  }

  /** Nearly every record of it depends on {@code label}. */
  static ChassisView view(long term, String label, int nodes) {
    List<DeviceName> switches =
        IntStream.range(0, 14).mapToObj(i -> new DeviceName("c0/sw" + i)).toList();
    Map<RouteTables.Entry, Integer> exits = new HashMap<>();
    switches.forEach(
        at ->
            IntStream.range(0, 50)
                .forEach(id -> exits.put(new RouteTables.Entry(at, new DeviceId(id)), id % 8)));
    var mode = new LinkMode(2, 5.0);
    return new ChassisView(
        C0,
        new Term(term),
        1,
        IntStream.range(0, 12).mapToObj(i -> new SlotView(new SlotName("c0/s" + i), null)).toList(),
        IntStream.range(0, nodes).mapToObj(i -> node(i, label)).toList(),
        switches.stream()
            .map(name -> new SwitchView(name, label, "CPS-1848", DeviceState.ONLINE, "cps"))
            .toList(),
        switches.stream()
            .flatMap(name -> IntStream.range(0, 8).mapToObj(name::port))
            .map(port -> new PortView(port, null, PortView.State.UP, mode, mode, label))
            .toList(),
        new RouteTables(exits),
        Bridging.NONE);
  }

  private static NodeView node(int index, String label) {
    return new NodeView(
        new DeviceName("c0/s1/ep" + index),
        new DeviceId(index),
        label,
        Device.Kind.PAYLOAD,
        DeviceState.ONLINE,
        PORT,
        new Identity(0x80AB0038));
  }
}
