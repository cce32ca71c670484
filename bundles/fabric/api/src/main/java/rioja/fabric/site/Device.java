package rioja.fabric.site;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;

/** A switch or an endpoint at one position. */
public sealed interface Device {
  DeviceName name();

  /** The operator's own words for it, or an empty text. */
  String label();

  /**
   * A switch.
   *
   * @param ports the numbers of the ports in use, rising; Rioja touches no others
   */
  record Switch(DeviceName name, String label, Chip chip, List<Integer> ports) implements Device {
    public Switch {
      ports = List.copyOf(ports);
    }
  }

  /**
   * An endpoint, whose one port is wired to a switch.
   *
   * @param identity what its identity register must hold, if the template says
   */
  record Endpoint(
      DeviceName name, String label, DeviceId id, Kind kind, @Nullable Identity identity)
      implements Device {}

  /** How an endpoint is treated. */
  enum Kind {
    /** Is given its ID, and enabled once its routes work. */
    PAYLOAD,
    /** Has its ID wired in. Is never sent a transaction, and is routed while its link is up. */
    FIXED,
    /** Runs Rioja, and sets its own ID. */
    CONTROLLER
  }

  static Stream<Switch> switches(Stream<Device> devices) {
    return devices.filter(Switch.class::isInstance).map(Switch.class::cast);
  }

  static Stream<Endpoint> endpoints(Stream<Device> devices) {
    return devices.filter(Endpoint.class::isInstance).map(Endpoint.class::cast);
  }
}
