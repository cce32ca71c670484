package rioja.site;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.Part;
import rioja.site.Draft.Place;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Wire;

/** Books the ports and lanes of one board or template, and remembers what is joined to what. */
final class PortLedger {
  /** A port that exists. */
  record Contact(Place place, int port) {
    @Override
    public String toString() {
      return place + ":" + port;
    }
  }

  private final String title;
  private final Map<Contact, Integer> bookedAt = new HashMap<>();
  private final Map<Place, Integer> lanes = new HashMap<>();
  private final Map<Place, Set<Place>> neighbours = new HashMap<>();

  /** Messages begin with {@code title}. */
  PortLedger(String title) {
    this.title = title;
  }

  /** Finds a port among the parts of a board in a slot, or of the backplane. */
  Contact find(int line, End end, String slot, String board, Map<String, Part> parts) {
    Part part = parts.get(end.name());
    if (part == null) {
      throw flaw(line, Words.unknown("device", end.name(), parts.keySet()));
    }
    Contact contact = new Contact(new Place(slot, board, part), end.portOrZero());
    if (part instanceof SwitchPart chip) {
      requirePort(line, end, chip);
    } else if (contact.port() != 0) {
      throw flaw(line, "there is no port " + contact + "; an endpoint has only port 0");
    }
    return contact;
  }

  Contact find(int line, End end, String slot, Board board) {
    return find(line, end, slot, board.name(), board.parts());
  }

  private void requirePort(int line, End end, SwitchPart part) {
    if (!end.hasPort()) {
      throw flaw(line, "%1$s is a switch, so say which port, as in %1$s:0".formatted(end));
    }
    if (!part.ports().contains(end.port())) {
      ChipModel model = part.model();
      throw flaw(
          line,
          model.ports().contains(end.port())
              ? "port %s is not among the ports in use, %s"
                  .formatted(end, ChipModel.describe(part.ports()))
              : "there is no port %s; this %s switch has ports %s"
                  .formatted(end, model.chip().name(), ChipModel.describe(model.ports())));
    }
  }

  /** Books a link between two devices of one board. */
  void link(Wire wire, String slot, Board board) {
    Contact a = find(wire.line(), wire.a(), slot, board);
    Contact b = find(wire.line(), wire.b(), slot, board);
    join(wire.line(), a, b);
    book(wire.line(), a, wire.mode());
    book(wire.line(), b, wire.mode());
  }

  void join(int line, Contact a, Contact b) {
    if (!a.place().isSwitch() && !b.place().isSwitch()) {
      throw flaw(
          line,
          "the endpoint %s is linked to the endpoint %s, not to a switch"
              .formatted(a.place(), b.place()));
    }
    if (a.place().equals(b.place())) {
      throw flaw(line, "the link from %s to %s joins a switch to itself".formatted(a, b));
    }
    neighbours.computeIfAbsent(a.place(), place -> new HashSet<>()).add(b.place());
    neighbours.computeIfAbsent(b.place(), place -> new HashSet<>()).add(a.place());
  }

  void book(int line, Contact contact, @Nullable LinkMode mode) {
    Integer first = bookedAt.putIfAbsent(contact, line);
    if (first != null) {
      throw flaw(
          line,
          "port " + contact + " is used twice" + (first == line ? "" : ", also at line " + first));
    }
    if (contact.place().part() instanceof SwitchPart part) {
      bookLanes(line, contact, part.model(), mode);
    }
  }

  private void bookLanes(int line, Contact contact, ChipModel model, @Nullable LinkMode mode) {
    String chip = model.chip().name();
    if (mode != null && model.best().fallsShortOf(mode)) {
      throw flaw(
          line, "a port of a %s runs at up to %s, not %s".formatted(chip, model.best(), mode));
    }
    int more = mode == null ? 1 : mode.lanes();
    int total = lanes.merge(contact.place(), more, Integer::sum);
    if (total > model.lanes() && total - more <= model.lanes()) {
      throw flaw(
          line,
          "with port %s the links need %d lanes, but a %s has %d"
              .formatted(contact, total, chip, model.lanes()));
    }
  }

  /** Refuses an endpoint whose port is not booked. */
  void requireLinked(Place place) {
    if (!place.isSwitch() && !bookedAt.containsKey(new Contact(place, 0))) {
      throw flaw(place.part().line(), "the endpoint " + place + " has no link");
    }
  }

  Set<Place> neighbours(Place place) {
    return neighbours.getOrDefault(place, Set.of());
  }

  Flaw flaw(int line, String cause) {
    return new Flaw(line, "%s: %s", title, cause);
  }
}
