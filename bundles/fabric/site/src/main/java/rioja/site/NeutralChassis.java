package rioja.site;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.site.Device;
import rioja.site.Draft.Bay;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Lead;
import rioja.site.Draft.Part;
import rioja.site.Draft.Placement;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;
import rioja.site.Draft.Wire;

/** Derives a template from one chassis of a neutral fabric: first its devices, then its links. */
final class NeutralChassis {
  /** In place of a count of ports. */
  static final int ENDPOINT = 0;

  /** Puts s2 before s10. */
  static final Comparator<String> BY_NUMBER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private static final String BOARD_TYPE = "derived";
  private static final Pattern CONTROLLER = Pattern.compile("ctl([01])");
  private static final Pattern ON_BACKPLANE = Pattern.compile("ep([0-9]|1[0-3])");
  private static final Pattern IN_SLOT = Pattern.compile("s(1?[0-9]|2[0-8])/ep([0-7])");

  private record Declared(int line, int ports) {}

  private final String name;
  private final int number;
  private final Template template;
  private final Map<String, Board> boards = new LinkedHashMap<>();

  /** Sorted, so that the order of the file changes neither IDs nor switch positions. */
  private final Map<End, Declared> devices =
      new TreeMap<>(Comparator.comparing(End::slot, BY_NUMBER).thenComparing(End::name, BY_NUMBER));

  NeutralChassis(int line, String name, int number) {
    this.name = name;
    this.number = number;
    this.template = Template.empty(line, name, "chassis " + name);
  }

  void declare(int line, End device, int ports) {
    if (devices.put(device, new Declared(line, ports)) != null) {
      throw new Flaw(line, "the name '%s/%s' is used twice", name, device);
    }
  }

  /** Whether the port's device is declared; the order of {@link #devices} ignores ports. */
  boolean hasDeviceOf(End port) {
    return devices.containsKey(port);
  }

  /** Gives the endpoints their IDs, and puts each device on the backplane or on its board. */
  void seatDevices() {
    Set<Integer> taken = new HashSet<>();
    devices.forEach(
        (device, declared) -> {
          if (declared.ports() == ENDPOINT) {
            idByName(device).ifPresent(taken::add);
          }
        });
    // From the top down, where they are least likely to meet a named ID that comes later.
    Iterator<Integer> spare =
        IntStream.concat(IntStream.iterate(0xFD, id -> id >= 2, id -> id - 1), IntStream.of(0xFF))
            .filter(id -> !taken.contains(id))
            .iterator();
    devices.forEach(
        (device, declared) -> {
          Map<String, Part> parts =
              device.inSlot() ? board(declared.line(), device.slot()).parts() : template.parts();
          parts.put(device.name(), part(device, declared, spare));
        });
  }

  private Part part(End device, Declared declared, Iterator<Integer> spare) {
    int line = declared.line();
    if (declared.ports() != ENDPOINT) {
      return new SwitchPart(
          line, device.name(), "", ChipModel.CPS_1848, ChipModel.first(declared.ports()));
    }
    OptionalInt byName = idByName(device);
    if (byName.isEmpty() && !spare.hasNext()) {
      throw new Flaw(
          line,
          "chassis %s has no ID left for %s: it holds 253 endpoints besides its controllers",
          name,
          device);
    }
    boolean controller = CONTROLLER.matcher(device.toString()).matches();
    Device.Kind kind = controller ? Device.Kind.CONTROLLER : Device.Kind.PAYLOAD;
    return new EndpointPart(line, device.name(), "", byName.orElseGet(spare::next), kind, null);
  }

  /** The low byte that a usual name has, whatever else the fabric holds. */
  private static OptionalInt idByName(End device) {
    Matcher controller = CONTROLLER.matcher(device.toString());
    if (controller.matches()) {
      return OptionalInt.of(Integer.parseInt(controller.group(1)));
    }
    Matcher central = ON_BACKPLANE.matcher(device.toString());
    if (central.matches()) {
      return OptionalInt.of(2 + Integer.parseInt(central.group(1)));
    }
    Matcher slot = IN_SLOT.matcher(device.toString());
    return slot.matches()
        ? OptionalInt.of(
            0x10 + 8 * Integer.parseInt(slot.group(1)) + Integer.parseInt(slot.group(2)))
        : OptionalInt.empty();
  }

  void link(int line, End a, End b) {
    if (a.inSlot() && a.slot().equals(b.slot())) {
      board(line, a.slot()).links().add(new Wire(line, local(a), local(b), NeutralFormat.MODE));
    } else {
      template
          .traces()
          .add(new Wire(line, terminal(line, a), terminal(line, b), NeutralFormat.MODE));
    }
  }

  /** A port on a board meets the backplane at a connector that is named after it. */
  private End terminal(int line, End port) {
    if (!port.inSlot()) {
      return port;
    }
    String connector = local(port).toString();
    board(line, port.slot()).connectors().put(connector, new Lead(line, local(port), null));
    return new End(port.slot(), connector, End.NO_PORT);
  }

  private static End local(End port) {
    return new End(End.NO_SLOT, port.name(), port.port());
  }

  private Board board(int line, String slot) {
    Board board =
        boards.computeIfAbsent(slot, key -> Board.empty(BOARD_TYPE, "slot " + name + "/" + key));
    template.slots().computeIfAbsent(slot, key -> new Bay(line, key, List.of(board), 0));
    return board;
  }

  Stream<Board> boards() {
    return boards.values().stream();
  }

  Placement placement() {
    int line = template.line();
    return new Placement(line, name, number, template, Placement.domain(line, number), List.of());
  }
}
