package rioja.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.site.Device;
import rioja.fabric.site.RoutingPolicy;

/**
 * A site as either format states it, not yet checked. Names and IDs are relative to their board or
 * template, and everything knows its line.
 *
 * @param regions none, if the file leaves them out
 * @param linkMode that of the fibres which state none
 */
record Draft(
    IdSize idSize,
    List<Board> boards,
    List<Template> templates,
    List<Placement> chassis,
    List<Fibre> fibres,
    List<Region> regions,
    List<Network> networks,
    RoutingPolicy policy,
    @Nullable LinkMode linkMode) {
  /** The line of what is not in the file yet. */
  static final int NO_LINE = 0;

  Draft with(List<Placement> otherChassis, List<Fibre> otherFibres, List<Region> otherRegions) {
    return new Draft(
        idSize,
        boards,
        templates,
        otherChassis,
        otherFibres,
        otherRegions,
        networks,
        policy,
        linkMode);
  }

  /** The templates that no chassis is built from. */
  List<Template> spareTemplates() {
    Set<String> used = chassis.stream().map(c -> c.template().title()).collect(Collectors.toSet());
    return templates.stream().filter(template -> !used.contains(template.title())).toList();
  }

  /** A device on a board or a backplane. */
  sealed interface Part {
    int line();

    String name();
  }

  record SwitchPart(int line, String name, String label, ChipModel model, List<Integer> ports)
      implements Part {}

  record EndpointPart(
      int line, String name, String label, int id, Device.Kind kind, @Nullable Identity identity)
      implements Part {}

  /** One end of a link: {@code sw:3}, {@code ep0}, {@code s0/a} or {@code s0/sw:3}. */
  record End(String slot, String name, int port) {
    static final String NO_SLOT = "";
    static final int NO_PORT = -1;

    boolean inSlot() {
      return !slot.equals(NO_SLOT);
    }

    boolean hasPort() {
      return port != NO_PORT;
    }

    /** An endpoint may be named without its only port. */
    int portOrZero() {
      return hasPort() ? port : 0;
    }

    @Override
    public String toString() {
      return (inSlot() ? slot + "/" : "") + name + (hasPort() ? ":" + port : "");
    }
  }

  record Wire(int line, End a, End b, @Nullable LinkMode mode) {}

  /** A port that leads away: to a board's connector, or out of the chassis. */
  record Lead(int line, End end, @Nullable LinkMode mode) {}

  /**
   * A type of board.
   *
   * @param title names it in messages
   */
  record Board(
      String name,
      String title,
      Map<String, Part> parts,
      List<Wire> links,
      Map<String, Lead> connectors) {
    static Board empty(String name, String title) {
      return new Board(
          name, title, new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
    }
  }

  /** A slot, whose {@code base} is added to the IDs on its board. */
  record Bay(int line, String name, List<Board> boards, int base) {}

  /**
   * A type of chassis.
   *
   * @param title names it in messages
   */
  record Template(
      int line,
      String name,
      String title,
      Map<String, Part> parts,
      Map<String, Bay> slots,
      List<Wire> traces,
      List<Lead> bridges,
      List<IdRange> unmanaged) {
    static Template empty(int line, String name, String title) {
      return new Template(
          line,
          name,
          title,
          new LinkedHashMap<>(),
          new LinkedHashMap<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>());
    }

    /** Every device that any choice of boards could bring. */
    List<Place> places() {
      List<Place> places = new ArrayList<>();
      parts.values().forEach(part -> places.add(Place.outsideSlots(part)));
      for (Bay slot : slots.values()) {
        for (Board board : slot.boards()) {
          board.parts().values().forEach(p -> places.add(new Place(slot.name(), board.name(), p)));
        }
      }
      return places;
    }
  }

  /** A device of a template, given that its slot holds the named type of board. */
  record Place(String slot, String board, Part part) {
    static Place outsideSlots(Part part) {
      return new Place(End.NO_SLOT, "", part);
    }

    boolean inSlot() {
      return !slot.equals(End.NO_SLOT);
    }

    boolean isSwitch() {
      return part instanceof SwitchPart;
    }

    boolean isController() {
      return part instanceof EndpointPart endpoint && endpoint.kind() == Device.Kind.CONTROLLER;
    }

    @Override
    public String toString() {
      return inSlot() ? slot + "/" + part.name() : part.name();
    }
  }

  /** Both ends are included. */
  record IdRange(int line, int first, int last) {
    int size() {
      return last - first + 1;
    }

    IntStream values() {
      return IntStream.rangeClosed(first, last);
    }

    @Override
    public String toString() {
      return new DeviceId(first) + ".." + new DeviceId(last);
    }
  }

  /**
   * A chassis.
   *
   * @param ids its share of the ID space; its template's IDs count from the first
   * @param unmanaged its own and its template's
   */
  record Placement(
      int line, String name, int number, Template template, IdRange ids, List<IdRange> unmanaged) {
    static final int HIGHEST_NUMBER = 254;

    /** The share of a chassis where IDs have 16 bits. */
    static IdRange domain(int line, int number) {
      return new IdRange(line, number << 8, number << 8 | 0xFF);
    }
  }

  record Fibre(int line, Side a, Side b, @Nullable LinkMode mode) {
    record Side(String chassis, End end) {
      @Override
      public String toString() {
        return chassis + "/" + end;
      }
    }

    boolean touches(String chassis) {
      return a.chassis().equals(chassis) || b.chassis().equals(chassis);
    }
  }

  record Region(int line, String name, List<String> chassis) {}

  /** A logical network, whose members can be looked up only once the site is expanded. */
  record Network(
      int line,
      NetworkName name,
      List<Mention> members,
      Bandwidth bandwidth,
      int priority,
      boolean isolated) {
    record Mention(int line, String text) {}
  }
}
