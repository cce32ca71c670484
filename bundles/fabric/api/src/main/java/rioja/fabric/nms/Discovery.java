package rioja.fabric.nms;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;

/**
 * What a survey found with no template. Devices are named in the order in which they were met.
 *
 * @param idBits the ID size of the controller's adapter
 * @param bridges the ports that lead to other chassis
 * @param puzzles the ports with a link beyond which nothing usable was found
 */
public record Discovery(
    ChassisName chassis,
    int idBits,
    List<Switch> switches,
    List<DeviceName> controllers,
    List<Endpoint> endpoints,
    List<Link> links,
    List<PortRef> bridges,
    List<Puzzle> puzzles) {
  /**
   * One switch.
   *
   * @param tableLimit the highest ID that its standard table holds
   * @param mapTwo whether its port registers have the layout that came with Gen3
   */
  public record Switch(DeviceName name, Identity identity, DeviceId tableLimit, boolean mapTwo) {}

  /** One endpoint that is no controller. */
  public record Endpoint(DeviceName name, Identity identity) {}

  /**
   * One link, of which {@code a} is on a switch.
   *
   * @param mode what it has trained to, if the switch tells
   */
  public record Link(PortRef a, PortRef b, @Nullable LinkMode mode) {}

  /** A port, with a sentence on what is wrong there. */
  public record Puzzle(PortRef port, String problem) {}

  public Discovery {
    switches = List.copyOf(switches);
    controllers = List.copyOf(controllers);
    endpoints = List.copyOf(endpoints);
    links = List.copyOf(links);
    bridges = List.copyOf(bridges);
    puzzles = List.copyOf(puzzles);
  }
}
