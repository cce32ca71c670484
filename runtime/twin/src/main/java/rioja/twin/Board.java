package rioja.twin;

import java.util.List;
import java.util.Map;

/**
 * One type of board as it would be in one slot. The names of its parts lie below the slot's.
 *
 * @param links the links within the board
 * @param connectors the port behind each connector that the board wires
 */
public record Board(
    String slot, String type, List<Part> parts, List<Link> links, Map<String, End.Pin> connectors) {
  public Board {
    parts = List.copyOf(parts);
    links = List.copyOf(links);
    connectors = Map.copyOf(connectors);
  }
}
