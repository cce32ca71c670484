package rioja.site;

import java.util.HashMap;
import java.util.Map;
import rioja.fabric.DeviceId;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Lead;
import rioja.site.Draft.Part;
import rioja.site.Draft.Place;
import rioja.site.Draft.Wire;

/** Checks a type of board by itself, so that a fault is named once and not for each slot. */
final class BoardCheck {
  private final Board board;
  private final PortLedger ledger;
  private final Map<Integer, Part> ids = new HashMap<>();

  private BoardCheck(Board board) {
    this.board = board;
    this.ledger = new PortLedger(board.title());
  }

  static void run(Board board, Faults faults) {
    BoardCheck check = new BoardCheck(board);
    int before = faults.count();
    faults.attemptEach(board.links(), check::link);
    faults.attemptEach(board.connectors().values(), check::connector);
    if (faults.count() == before) {
      faults.attemptEach(board.parts().values(), check::linked);
    }
    faults.attemptEach(board.parts().values(), check::id);
  }

  private void link(Wire wire) {
    requireLocal(wire.line(), wire.a());
    requireLocal(wire.line(), wire.b());
    ledger.link(wire, End.NO_SLOT, board);
  }

  private void connector(Lead lead) {
    requireLocal(lead.line(), lead.end());
    ledger.book(lead.line(), ledger.find(lead.line(), lead.end(), End.NO_SLOT, board), null);
  }

  private void requireLocal(int line, End end) {
    if (end.inSlot()) {
      throw ledger.flaw(line, "'" + end + "' names a slot, but a board knows only its own devices");
    }
  }

  private void linked(Part part) {
    ledger.requireLinked(new Place(End.NO_SLOT, board.name(), part));
  }

  private void id(Part part) {
    if (part instanceof EndpointPart endpoint) {
      Part first = ids.putIfAbsent(endpoint.id(), part);
      if (first != null) {
        throw ledger.flaw(
            part.line(),
            "duplicate ID %s: %s has it, and so has %s (line %d)"
                .formatted(new DeviceId(endpoint.id()), part.name(), first.name(), first.line()));
      }
    }
  }
}
