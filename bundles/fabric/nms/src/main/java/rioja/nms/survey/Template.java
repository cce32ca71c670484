package rioja.nms.survey;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.Term;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.Terminal;
import rioja.fabric.site.Trace;
import rioja.fabric.site.Wiring;
import rioja.overlay.Gazetteer;
import rioja.platform.BoardName;

/** One controller's chassis, with what the manager looks up in it all the time. */
public final class Template {
  private final Chassis chassis;
  private final Device.Endpoint self;
  private final List<DeviceName> positions;
  private final SortedSet<DeviceId> ids;
  private final Set<Integer> otherChassis;
  private final Wiring backplane;
  private final Abroad abroad;
  private final Gazetteer gazetteer;
  private final Set<PortRef> beforeFixed = new HashSet<>();
  private final Set<PortRef> wired = new HashSet<>();

  private Template(Site site, Chassis chassis, Device.Endpoint self) {
    this.chassis = chassis;
    this.self = self;
    positions = chassis.switchPositions();
    ids = Collections.unmodifiableSortedSet(chassis.ids());
    otherChassis =
        site.chassis().stream()
            .map(Chassis::number)
            .filter(number -> number != chassis.number())
            .collect(Collectors.toUnmodifiableSet());
    backplane = chassis.wiring();
    abroad = new Abroad(site, chassis);
    gazetteer = new Gazetteer(site);
    wired.addAll(abroad.fibrePorts());
    for (Trace trace : chassis.traces()) {
      Stream.of(trace.a(), trace.b())
          .filter(Terminal.Pin.class::isInstance)
          .forEach(end -> wired.add(((Terminal.Pin) end).port()));
    }
    for (BoardType board :
        chassis.slots().stream().flatMap(slot -> slot.boards().stream()).toList()) {
      wired.addAll(board.connectors().values());
      board.links().forEach(link -> wired.addAll(List.of(link.a(), link.b())));
      Device.endpoints(board.devices().stream())
          .filter(endpoint -> endpoint.kind() == Device.Kind.FIXED)
          .forEach(
              fixed -> wiringWith(board).peerOf(fixed.name().port(0)).ifPresent(beforeFixed::add));
    }
  }

  /** The template for a board, if the site names it as a controller. */
  public static Optional<Template> of(Site site, BoardName board) {
    return site.chassis().stream()
        .flatMap(
            chassis ->
                chassis.controllers().stream()
                    .filter(controller -> controller.name().text().equals(board.text()))
                    .map(controller -> new Template(site, chassis, controller)))
        .findFirst();
  }

  /** Whether a manager would do the same under both. */
  public boolean agreesWith(Template other) {
    return abroad.agreesWith(other.abroad);
  }

  public Chassis chassis() {
    return chassis;
  }

  public Abroad abroad() {
    return abroad;
  }

  public Gazetteer gazetteer() {
    return gazetteer;
  }

  public Device.Endpoint self() {
    return self;
  }

  /** The wiring with the first listed type of board in each slot. */
  Wiring backplane() {
    return backplane;
  }

  /** Every ID that some choice of boards brings. */
  public SortedSet<DeviceId> ids() {
    return ids;
  }

  /** The IDs that need an entry of their own in every switch. */
  public Set<DeviceId> tableIds() {
    Set<DeviceId> all = new TreeSet<>(ids);
    all.add(DeviceId.SCOUT);
    return all;
  }

  /** The ports of a switch that have a fibre, or a link with some choice of boards. */
  public List<Integer> wiredPorts(Device.Switch spec) {
    return spec.ports().stream()
        .filter(number -> wired.contains(spec.name().port(number)))
        .toList();
  }

  /** The switch port that leads to this controller. */
  public PortRef ownPort() {
    return portOf(self);
  }

  /** The switch port that leads to the other controller, if there is one. */
  public Optional<PortRef> peerPort() {
    return chassis.controllers().stream()
        .filter(c -> !c.equals(self))
        .findFirst()
        .map(this::portOf);
  }

  /** Whether some type of board puts a fixed endpoint beyond this port. */
  boolean mayFaceFixedEndpoint(PortRef port) {
    return beforeFixed.contains(port);
  }

  /** Whether no type of board puts anything else beyond this port. */
  boolean facesOnlyFixedEndpoints(PortRef port) {
    return Stream.concat(
            Stream.of(backplane),
            chassis.slots().stream().flatMap(slot -> slot.boards().stream()).map(this::wiringWith))
        .flatMap(wiring -> wiring.peerOf(port).flatMap(far -> wiring.device(far.device())).stream())
        .allMatch(far -> far instanceof Device.Endpoint end && end.kind() == Device.Kind.FIXED);
  }

  SwitchTag tagOf(DeviceName name, Term term) {
    return SwitchTag.of(chassis.number(), positions.indexOf(name), term);
  }

  /** The switch of this chassis that a tag names. */
  public Optional<DeviceName> switchTagged(int register) {
    return SwitchTag.decode(register)
        .filter(tag -> tag.chassis() == chassis.number() && tag.position() < positions.size())
        .map(tag -> positions.get(tag.position()));
  }

  boolean numbersAnotherChassis(int number) {
    return otherChassis.contains(number);
  }

  private Wiring wiringWith(BoardType board) {
    return chassis.wiring(slot -> slot.boards().contains(board) ? board : slot.boards().get(0));
  }

  private PortRef portOf(Device.Endpoint controller) {
    return backplane.peerOf(controller.name().port(0)).orElseThrow();
  }
}
