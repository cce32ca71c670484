package rioja.overlay;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;

/** What is looked up in a site all the time. */
public final class Gazetteer {
  private final Site site;
  private final Map<ChassisName, List<Device.Endpoint>> endpoints = new LinkedHashMap<>();
  private final Map<DeviceName, DeviceId> ids = new HashMap<>();
  private final Map<DeviceId, ChassisName> owners = new HashMap<>();
  private final Set<DeviceName> flat = new HashSet<>();
  private final Map<PortRef, Gateway> gateways = new TreeMap<>();

  public Gazetteer(Site site) {
    this.site = site;
    site.chassis().forEach(this::enter);
    for (Link fibre : site.fibres()) {
      Site.Region a = site.regionOf(fibre.a().device().chassis()).orElse(null);
      Site.Region b = site.regionOf(fibre.b().device().chassis()).orElse(null);
      if (a != null && b != null && !a.equals(b)) {
        gateways.put(
            fibre.a(),
            new Gateway(fibre.a(), fibre.b(), a, b, site.leadsAbove(fibre.a(), fibre.b())));
        gateways.put(
            fibre.b(),
            new Gateway(fibre.b(), fibre.a(), b, a, site.leadsAbove(fibre.b(), fibre.a())));
      }
    }
  }

  public Site site() {
    return site;
  }

  /** Those that any choice of boards could bring. */
  public List<Device.Endpoint> endpoints(ChassisName chassis) {
    return endpoints.getOrDefault(chassis, List.of());
  }

  /** With the first type of board that has this endpoint. */
  public Optional<DeviceId> idOf(DeviceName endpoint) {
    return Optional.ofNullable(ids.get(endpoint));
  }

  /** The entry that packets for an ID of some chassis meet at a port. */
  public Cell cell(PortRef ingress, ChassisName owner, DeviceId id) {
    boolean remote = !ingress.device().chassis().equals(owner);
    return new Cell(ingress, remote ? remoteEntry(id) : id, remote);
  }

  /** The chassis to which a remote entry leads, unless that has left the site. */
  public Optional<ChassisName> ownerOf(Cell cell) {
    return Optional.ofNullable(owners.get(cell.id()))
        .filter(owner -> cell.remote() && !owner.equals(cell.at().chassis()));
  }

  /** Whether some type of board puts a switch with only one table in this position. */
  public boolean isFlat(DeviceName at) {
    return flat.contains(at);
  }

  public Optional<Gateway> gateway(PortRef port) {
    return Optional.ofNullable(gateways.get(port));
  }

  public Collection<Gateway> gateways() {
    return Collections.unmodifiableCollection(gateways.values());
  }

  private DeviceId remoteEntry(DeviceId id) {
    return site.idSize() == IdSize.BITS_16 ? new DeviceId(id.domain() << Byte.SIZE) : id;
  }

  private void enter(Chassis chassis) {
    List<Device.Endpoint> all = Device.endpoints(chassis.possibleDevices()).toList();
    endpoints.put(chassis.name(), all);
    for (Device.Endpoint each : all) {
      ids.putIfAbsent(each.name(), each.id());
      owners.put(remoteEntry(each.id()), chassis.name());
    }
    Device.switches(chassis.possibleDevices())
        .filter(each -> !each.chip().shape().perIngress())
        .forEach(each -> flat.add(each.name()));
  }
}
