package rioja.fabric.site;

import java.util.List;
import rioja.fabric.SlotName;

/** A place for a board, with the types of board that may be fitted there: at least one. */
public record Slot(SlotName name, List<BoardType> boards) {
  public Slot {
    boards = List.copyOf(boards);
  }
}
