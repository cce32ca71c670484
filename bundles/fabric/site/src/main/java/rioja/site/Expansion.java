package rioja.site;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Terminal;
import rioja.fabric.site.Trace;
import rioja.site.Draft.Bay;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Part;
import rioja.site.Draft.Placement;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;

/** Turns a checked draft into the site, with full names and final IDs, but no networks yet. */
final class Expansion {
  private static final String DEFAULT_REGION = "r0";

  private final Placement chassis;

  /** One object for each name, however many links mention it. */
  private final Map<String, DeviceName> names = new HashMap<>();

  private Expansion(Placement chassis) {
    this.chassis = chassis;
  }

  static Site of(Draft draft) {
    List<Link> fibres =
        draft.fibres().stream().map(f -> new Link(port(f.a()), port(f.b()), f.mode())).toList();
    Map<String, List<PortRef>> fibreEnds =
        fibres.stream()
            .flatMap(fibre -> Stream.of(fibre.a(), fibre.b()))
            .collect(Collectors.groupingBy(port -> port.device().chassis().text()));
    List<Chassis> all =
        draft.chassis().stream()
            .map(
                c ->
                    new Expansion(c)
                        .chassis(draft.idSize(), fibreEnds.getOrDefault(c.name(), List.of())))
            .toList();
    List<Site.Region> regions =
        draft.regions().isEmpty()
            ? List.of(new Site.Region(DEFAULT_REGION, all.stream().map(Chassis::name).toList()))
            : draft.regions().stream().map(Expansion::region).toList();
    return new Site(draft.idSize(), all, fibres, regions, draft.policy(), List.of());
  }

  private static Site.Region region(Draft.Region region) {
    return new Site.Region(region.name(), region.chassis().stream().map(ChassisName::new).toList());
  }

  private static PortRef port(Fibre.Side side) {
    return PortRef.parse(side.toString());
  }

  private Chassis chassis(IdSize idSize, List<PortRef> fibreEnds) {
    Template template = chassis.template();
    Set<PortRef> bridges = new HashSet<>(fibreEnds);
    template.bridges().forEach(lead -> bridges.add(port(lead.end().slot(), lead.end())));
    return new Chassis(
        new ChassisName(chassis.name()),
        chassis.number(),
        idSize,
        devices(End.NO_SLOT, 0, template.parts()),
        template.slots().values().stream().map(this::slot).toList(),
        template.traces().stream()
            .map(t -> new Trace(terminal(t.a()), terminal(t.b()), t.mode()))
            .toList(),
        bridges,
        chassis.unmanaged().stream()
            .flatMapToInt(IdRange::values)
            .mapToObj(DeviceId::new)
            .collect(Collectors.toSet()));
  }

  private Slot slot(Bay slot) {
    return new Slot(
        slotName(slot.name()), slot.boards().stream().map(b -> board(slot, b)).toList());
  }

  private BoardType board(Bay slot, Board board) {
    Map<String, PortRef> connectors = new HashMap<>();
    board.connectors().forEach((name, lead) -> connectors.put(name, port(slot.name(), lead.end())));
    return new BoardType(
        board.name(),
        devices(slot.name(), slot.base(), board.parts()),
        board.links().stream()
            .map(
                wire ->
                    new Link(port(slot.name(), wire.a()), port(slot.name(), wire.b()), wire.mode()))
            .toList(),
        connectors);
  }

  private List<Device> devices(String slot, int base, Map<String, Part> parts) {
    return parts.values().stream()
        .map(part -> device(name(slot, part.name()), base, part))
        .toList();
  }

  private Device device(DeviceName name, int base, Part part) {
    if (part instanceof SwitchPart chip) {
      return new Device.Switch(name, chip.label(), chip.model().chip(), chip.ports());
    }
    EndpointPart endpoint = (EndpointPart) part;
    DeviceId id = new DeviceId(chassis.ids().first() + base + endpoint.id());
    return new Device.Endpoint(name, endpoint.label(), id, endpoint.kind(), endpoint.identity());
  }

  private Terminal terminal(End end) {
    return end.inSlot()
        ? new Terminal.Connector(slotName(end.slot()), end.name())
        : new Terminal.Pin(port(End.NO_SLOT, end));
  }

  private PortRef port(String slot, End end) {
    return name(slot, end.name()).port(end.portOrZero());
  }

  private DeviceName name(String slot, String device) {
    return names.computeIfAbsent(
        chassis.name() + "/" + new End(slot, device, End.NO_PORT), DeviceName::new);
  }

  private SlotName slotName(String slot) {
    return new SlotName(chassis.name() + "/" + slot);
  }
}
