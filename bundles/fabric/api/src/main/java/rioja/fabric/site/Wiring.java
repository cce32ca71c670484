package rioja.fabric.site;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/** The devices and links of a chassis with one type of board chosen for each slot. */
public final class Wiring {
  private final Map<DeviceName, Device> devices = new LinkedHashMap<>();
  private final Map<PortRef, Link> linksByPort = new HashMap<>();
  private final List<Link> links;

  public Wiring(List<Device> devices, List<Link> links) {
    this.links = List.copyOf(links);
    devices.forEach(device -> this.devices.put(device.name(), device));
    for (Link link : links) {
      linksByPort.put(link.a(), link);
      linksByPort.put(link.b(), link);
    }
  }

  /** In the order of the template. */
  public List<Device.Switch> switches() {
    return Device.switches(devices.values().stream()).toList();
  }

  /** In the order of the template. */
  public List<Device.Endpoint> endpoints() {
    return Device.endpoints(devices.values().stream()).toList();
  }

  public List<Link> links() {
    return links;
  }

  public Optional<Device> device(DeviceName name) {
    return Optional.ofNullable(devices.get(name));
  }

  public Optional<Link> linkAt(PortRef port) {
    return Optional.ofNullable(linksByPort.get(port));
  }

  /** The port at the other end of the link at {@code port}. */
  public Optional<PortRef> peerOf(PortRef port) {
    return linkAt(port).map(link -> link.opposite(port));
  }
}
