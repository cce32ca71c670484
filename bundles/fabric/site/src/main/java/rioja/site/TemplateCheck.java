package rioja.site;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.SwitchTag;
import rioja.site.Draft.Bay;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.Lead;
import rioja.site.Draft.Part;
import rioja.site.Draft.Place;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;
import rioja.site.Draft.Wire;
import rioja.site.PortLedger.Contact;

/** Checks the wiring of a template, for every choice of boards at once. Its boards are sound. */
final class TemplateCheck {
  private final Template template;
  private final Faults faults;
  private final PortLedger ledger;
  private final List<Place> places;
  private final Set<String> connectors = new TreeSet<>();
  private final Map<End, Integer> tracedAt = new HashMap<>();

  TemplateCheck(Template template, Faults faults) {
    this.template = template;
    this.faults = faults;
    this.ledger = new PortLedger(template.title());
    this.places = template.places();
  }

  /** Checks the template as one chassis uses it, with the ends of that chassis's fibres. */
  void run(List<Lead> fibres) {
    int before = faults.count();
    faults.attempt(this::requireFewSwitches);
    faults.attemptEach(template.slots().values(), this::slot);
    faults.attemptEach(template.traces(), this::trace);
    Set<End> cabled = fibres.stream().map(Lead::end).collect(Collectors.toSet());
    faults.attemptEach(
        template.bridges().stream().filter(b -> !cabled.contains(b.end())).toList(), this::bridge);
    faults.attemptEach(fibres, this::fibre);
    // What hangs on a faulty link would only be reported again as cut off.
    if (faults.count() == before) {
      faults.attemptEach(places, ledger::requireLinked);
      faults.attempt(() -> requireReachable(firstController()));
    }
  }

  private void requireFewSwitches() {
    long count = places.stream().filter(Place::isSwitch).map(Place::toString).distinct().count();
    if (count > SwitchTag.POSITIONS) {
      throw ledger.flaw(
          template.line(),
          "it has %d switches, but a chassis holds at most %d"
              .formatted(count, SwitchTag.POSITIONS));
    }
  }

  private void slot(Bay slot) {
    Map<String, Place> byName = new HashMap<>();
    for (Board board : slot.boards()) {
      connectors.addAll(board.connectors().keySet());
      board.links().forEach(wire -> ledger.link(wire, slot.name(), board));
      for (Part part : board.parts().values()) {
        Place place = new Place(slot.name(), board.name(), part);
        Place first = byName.putIfAbsent(part.name(), place);
        if (first != null && first.isSwitch() != place.isSwitch()) {
          faults.add(
              ledger.flaw(
                  slot.line(),
                  "'%s' is a switch on one of the boards %s and %s, and an endpoint on the other"
                      .formatted(part.name(), first.board(), board.name())));
        }
      }
    }
    if (template.parts().containsKey(slot.name())) {
      throw ledger.flaw(slot.line(), "'" + slot.name() + "' names both a slot and a device");
    }
  }

  private void trace(Wire wire) {
    List<Contact> near = terminal(wire.line(), wire.a());
    List<Contact> far = terminal(wire.line(), wire.b());
    for (Contact a : near) {
      far.stream()
          .filter(b -> canMeet(a.place(), b.place()))
          .forEach(b -> ledger.join(wire.line(), a, b));
    }
    requireMate(wire.line(), near, wire.b());
    requireMate(wire.line(), far, wire.a());
    Stream.concat(near.stream(), far.stream())
        .forEach(end -> ledger.book(wire.line(), end, wire.mode()));
  }

  private static boolean canMeet(Place a, Place b) {
    return !a.slot().equals(b.slot()) || a.board().equals(b.board());
  }

  /** The ports that may be at one end of a trace: one for each board that wires the connector. */
  private List<Contact> terminal(int line, End end) {
    if (!end.inSlot()) {
      return List.of(onBackplane(line, end));
    }
    Bay slot = slotOf(line, end);
    if (end.hasPort()) {
      throw ledger.flaw(line, "a link reaches a slot at a connector, not at the port " + end);
    }
    if (!connectors.contains(end.name())) {
      throw ledger.flaw(line, Words.unknown("connector", end.name(), connectors));
    }
    Integer first = tracedAt.putIfAbsent(end, line);
    if (first != null) {
      throw ledger.flaw(
          line, end + " is used twice" + (first == line ? "" : ", also at line " + first));
    }
    List<Contact> contacts = new ArrayList<>();
    for (Board board : slot.boards()) {
      Lead lead = board.connectors().get(end.name());
      if (lead != null) {
        contacts.add(ledger.find(line, lead.end(), slot.name(), board));
      }
    }
    return contacts;
  }

  /** A switch can do without a link that the far board does not wire. An endpoint cannot. */
  private void requireMate(int line, List<Contact> near, End far) {
    if (!far.inSlot()) {
      return;
    }
    for (Contact contact : near) {
      for (Board board : slotOf(line, far).boards()) {
        Place place = contact.place();
        boolean together = canMeet(place, new Place(far.slot(), board.name(), place.part()));
        if (together && !place.isSwitch() && !board.connectors().containsKey(far.name())) {
          throw ledger.flaw(
              line,
              "the endpoint %s has no link, as %s does not wire %s"
                  .formatted(place, board.title(), far));
        }
      }
    }
  }

  /** Routes between chassis depend on the port by which a packet came in. */
  private void fibre(Lead lead) {
    for (Contact contact : bridge(lead)) {
      if (contact.place().part() instanceof SwitchPart part
          && !part.model().chip().shape().perIngress()) {
        throw ledger.flaw(
            lead.line(),
            "a fibre must end on a switch with a table for each ingress port (CPS or RXS), and "
                + contact.place()
                + " is a standard switch");
      }
    }
  }

  private List<Contact> bridge(Lead lead) {
    End end = lead.end();
    List<Contact> contacts =
        end.inSlot()
            ? slotOf(lead.line(), end).boards().stream()
                .map(board -> ledger.find(lead.line(), end, end.slot(), board))
                .toList()
            : List.of(onBackplane(lead.line(), end));
    for (Contact contact : contacts) {
      if (!contact.place().isSwitch()) {
        throw ledger.flaw(
            lead.line(),
            "only a switch can lead to another chassis, and "
                + contact.place()
                + " is an endpoint");
      }
      ledger.book(lead.line(), contact, lead.mode());
    }
    return contacts;
  }

  private Contact onBackplane(int line, End end) {
    return ledger.find(line, end, End.NO_SLOT, "", template.parts());
  }

  private Bay slotOf(int line, End end) {
    Bay slot = template.slots().get(end.slot());
    if (slot == null) {
      throw ledger.flaw(line, Words.unknown("slot", end.slot(), template.slots().keySet()));
    }
    return slot;
  }

  private Place firstController() {
    List<Place> controllers = places.stream().filter(Place::isController).toList();
    if (controllers.isEmpty() || controllers.size() > 2) {
      throw ledger.flaw(
          controllers.isEmpty() ? template.line() : controllers.get(2).part().line(),
          "a chassis has one or two controllers, such as ctl0 and ctl1, not " + controllers.size());
    }
    for (Place controller : controllers) {
      Set<Place> switches = ledger.neighbours(controller);
      if (switches.isEmpty() || switches.stream().anyMatch(Place::inSlot)) {
        throw ledger.flaw(
            controller.part().line(),
            "the controller " + controller + " must be wired to a switch outside the slots");
      }
    }
    return controllers.get(0);
  }

  private void requireReachable(Place controller) {
    Set<Place> reached = new HashSet<>(Set.of(controller));
    Deque<Place> frontier = new ArrayDeque<>(reached);
    while (!frontier.isEmpty()) {
      ledger.neighbours(frontier.remove()).stream()
          .filter(Place::isSwitch)
          .filter(reached::add)
          .forEach(frontier::add);
    }
    for (Place place : places) {
      if (place.isSwitch() && !reached.contains(place)) {
        faults.add(
            ledger.flaw(
                place.part().line(),
                "no path within the chassis leads from %s to the switch %s"
                    .formatted(controller, place)));
      }
    }
  }
}
