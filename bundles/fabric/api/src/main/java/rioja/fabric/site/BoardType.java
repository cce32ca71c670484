package rioja.fabric.site;

import java.util.List;
import java.util.Map;
import rioja.fabric.PortRef;

/**
 * A type of board as it would be in one particular slot, with that slot's names and IDs.
 *
 * @param links the links within the board
 * @param connectors the port behind each connector that the board wires
 */
public record BoardType(
    String name, List<Device> devices, List<Link> links, Map<String, PortRef> connectors) {
  public BoardType {
    devices = List.copyOf(devices);
    links = List.copyOf(links);
    connectors = Map.copyOf(connectors);
  }
}
