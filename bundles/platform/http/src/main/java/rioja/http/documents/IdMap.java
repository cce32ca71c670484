package rioja.http.documents;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;

/** The ID of every endpoint position in a site, whether or not its board is fitted. */
public record IdMap(IdSize idBits, List<Position> nodes) {
  /**
   * One position. Its name stands again only where another type of board gives it another ID.
   *
   * @param slot null for an endpoint outside the slots
   * @param board the first type of board that brings it, or null outside the slots
   */
  public record Position(
      DeviceName name,
      ChassisName chassis,
      @Nullable String slot,
      String device,
      DeviceId id,
      Device.Kind kind,
      @Nullable String board,
      String label) {}

  public IdMap {
    nodes = List.copyOf(nodes);
  }

  public static IdMap of(Site site) {
    Map<Map.Entry<DeviceName, DeviceId>, Position> positions = new LinkedHashMap<>();
    site.chassis().stream()
        .flatMap(IdMap::positions)
        .forEach(each -> positions.putIfAbsent(Map.entry(each.name(), each.id()), each));
    return new IdMap(site.idSize(), List.copyOf(positions.values()));
  }

  /** The position that a user names: by its name, or by its ID in decimal or in hex. */
  public Position find(String node) {
    boolean hex = node.matches("0[xX]\\p{XDigit}{1,4}");
    int id = hex ? Integer.decode(node) : node.matches("[0-9]{1,5}") ? Integer.parseInt(node) : -1;
    return nodes.stream()
        .filter(each -> each.id().value() == id || each.name().text().equals(node))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.Kind.NOT_FOUND.because(
                    "the site has no node " + node + "; 'rioja nodes' lists their names and IDs"));
  }

  private static Stream<Position> positions(Chassis chassis) {
    return Stream.concat(
        positions(chassis.devices(), null),
        chassis.slots().stream()
            .flatMap(slot -> slot.boards().stream())
            .flatMap(board -> positions(board.devices(), board.name())));
  }

  private static Stream<Position> positions(List<Device> devices, @Nullable String board) {
    return Device.endpoints(devices.stream()).map(endpoint -> position(endpoint, board));
  }

  private static Position position(Device.Endpoint endpoint, @Nullable String board) {
    DeviceName name = endpoint.name();
    String slot =
        name.slot().map(full -> full.text().substring(full.text().indexOf('/') + 1)).orElse(null);
    return new Position(
        name,
        name.chassis(),
        slot,
        name.device(),
        endpoint.id(),
        endpoint.kind(),
        board,
        endpoint.label());
  }
}
