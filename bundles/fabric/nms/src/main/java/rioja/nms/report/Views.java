package rioja.nms.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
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
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.survey.Abroad;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.SeenPort;
import rioja.nms.survey.Template;

/** Describes a surveyed chassis, position by position. */
public final class Views {
  private final Chassis chassis;
  private final Abroad abroad;
  private final Fabric fabric;
  private final Wiring wiring;
  private final Map<SlotName, DeviceState> slotsNotEntered = new HashMap<>();

  public Views(Template template, Fabric fabric) {
    this.chassis = template.chassis();
    this.abroad = template.abroad();
    this.fabric = fabric;
    this.wiring = fabric.wiring();
    fabric
        .boards()
        .forEach(
            (slot, board) -> {
              if (board.devices().stream()
                  .noneMatch(device -> fabric.switches().containsKey(device.name()))) {
                slotsNotEntered.put(slot, stateBehind(waysInto(board.devices())));
              }
            });
  }

  public ChassisView view(Term term, long siteRevision, RouteTables routes, Bridging bridging) {
    return new ChassisView(
        chassis.name(),
        term,
        siteRevision,
        chassis.slots().stream().map(this::slot).toList(),
        wiring.endpoints().stream().map(this::node).toList(),
        wiring.switches().stream().map(this::switchView).toList(),
        wiring.switches().stream()
            .filter(spec -> fabric.switches().containsKey(spec.name()))
            .flatMap(spec -> spec.ports().stream().map(spec.name()::port))
            .map(this::port)
            .toList(),
        routes,
        bridging);
  }

  private SlotView slot(Slot slot) {
    boolean found =
        slotsNotEntered.getOrDefault(slot.name(), DeviceState.ONLINE) == DeviceState.ONLINE;
    return new SlotView(
        slot.name(),
        found ? Objects.requireNonNull(fabric.boards().get(slot.name())).name() : null);
  }

  private NodeView node(Device.Endpoint spec) {
    Optional<PortRef> attachment = wiring.peerOf(spec.name().port(0));
    Optional<Finding> finding = attachment.flatMap(fabric::port).map(SeenPort::finding);
    Identity identity = finding.orElse(null) instanceof Finding.Node node ? node.identity() : null;
    DeviceState state =
        finding.map(Views::stateBehind).orElseGet(() -> stateOfUnseen(spec, attachment));
    return new NodeView(
        spec.name(),
        spec.id(),
        spec.label(),
        spec.kind(),
        state,
        attachment.orElse(null),
        identity);
  }

  private DeviceState stateOfUnseen(Device.Endpoint spec, Optional<PortRef> attachment) {
    boolean goneWithItsBoard =
        attachment
                .map(PortRef::device)
                .orElse(spec.name())
                .slot()
                .map(slotsNotEntered::get)
                .orElse(null)
            == DeviceState.ABSENT;
    return goneWithItsBoard ? DeviceState.ABSENT : DeviceState.UNREACHABLE;
  }

  private SwitchView switchView(Device.Switch spec) {
    ReachedSwitch reached = fabric.switches().get(spec.name());
    if (reached != null) {
      return new SwitchView(
          spec.name(),
          spec.label(),
          spec.chip().name(),
          DeviceState.ONLINE,
          reached.driver().name());
    }
    DeviceState state = stateBehind(waysInto(List.of(spec)));
    if (state == DeviceState.ABSENT || state == DeviceState.UNREACHABLE) {
      // Only a whole board can be pulled. Any other switch that has no link is cut off.
      boolean pulled =
          spec.name().slot().map(slotsNotEntered::get).orElse(null) == DeviceState.ABSENT;
      state = pulled ? DeviceState.ABSENT : DeviceState.UNREACHABLE;
    }
    return new SwitchView(spec.name(), spec.label(), spec.chip().name(), state, null);
  }

  private PortView port(PortRef port) {
    SeenPort seen = fabric.port(port).orElseThrow();
    Optional<Link> link = wiring.linkAt(port).or(() -> abroad.fibreAt(port));
    LinkMode expected = link.map(Link::mode).orElse(null);
    PortRef peer = link.map(each -> each.opposite(port)).orElse(null);
    // Another region starts and stops by itself, and this one loses nothing by that.
    if (seen.finding().is(PortView.State.UNRESPONSIVE) && abroad.leavesRegion(port)) {
      String detail = "passes no data until the region at its far end has identified itself";
      return new PortView(port, peer, PortView.State.BRIDGE, seen.mode(), expected, detail);
    }
    if (seen.finding() instanceof Finding.Closed closed) {
      return new PortView(port, peer, closed.state(), seen.mode(), expected, closed.detail());
    }
    if (!seen.leadsToData()) {

      return new PortView(
          port,
          peer,
          PortView.State.BRIDGE,
          seen.mode(),
          expected,
          "passes no data, since no charter names it");
    }
    if (expected != null && seen.mode() != null && seen.mode().fallsShortOf(expected)) {
      String detail = "trained at %s instead of %s".formatted(seen.mode(), expected);
      return new PortView(port, peer, PortView.State.DEGRADED, seen.mode(), expected, detail);
    }
    return new PortView(port, peer, PortView.State.UP, seen.mode(), expected, "");
  }

  /** The ports outside a group of devices that lead into it. */
  private List<PortRef> waysInto(List<Device> group) {
    Set<DeviceName> inside = group.stream().map(Device::name).collect(Collectors.toSet());
    return group.stream()
        .flatMap(
            device ->
                (device instanceof Device.Switch s ? s.ports() : List.of(0))
                    .stream().map(device.name()::port))
        .flatMap(port -> wiring.peerOf(port).stream())
        .filter(outside -> !inside.contains(outside.device()))
        .toList();
  }

  /** The liveliest sign at any way in. Absence is certain only if the backplane shows it all. */
  private DeviceState stateBehind(List<PortRef> ways) {
    DeviceState liveliest =
        ways.stream()
            .flatMap(port -> fabric.port(port).stream())
            .map(seen -> stateBehind(seen.finding()))
            .min(Comparator.naturalOrder())
            .orElse(DeviceState.UNREACHABLE);
    boolean blindSpot =
        ways.stream()
            .anyMatch(port -> fabric.port(port).isEmpty() && isBackplaneSwitch(port.device()));
    return liveliest == DeviceState.ABSENT && blindSpot ? DeviceState.UNREACHABLE : liveliest;
  }

  private static DeviceState stateBehind(Finding finding) {
    if (finding instanceof Finding.Closed closed) {
      return switch (closed.state()) {
        case DOWN -> DeviceState.ABSENT;
        case UNRESPONSIVE -> DeviceState.UNRESPONSIVE;
        default -> DeviceState.KEPT_OUT;
      };
    }
    boolean silent = finding instanceof Finding.Node node && node.stage() == Finding.Stage.SILENT;
    return silent ? DeviceState.UNRESPONSIVE : DeviceState.ONLINE;
  }

  private boolean isBackplaneSwitch(DeviceName name) {
    return name.slot().isEmpty() && wiring.device(name).orElseThrow() instanceof Device.Switch;
  }
}
