package rioja.nms.overlay;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.overlay.Cell;

/**
 * A switch's table without the overlay: no write reaches a covered entry, and no read shows one.
 */
record Underlay(Cover cover, ReachedSwitch at, RouteTable real) implements RouteTable {
  @Override
  public TableShape shape() {
    return real.shape();
  }

  @Override
  public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
    return real.settings(ids, ports);
  }

  @Override
  public Exit read(int ingress, DeviceId id) {
    if (!cover.covers(local(ingress, id))) {
      return real.read(ingress, id);
    }
    return openPorts(id).stream()
        .findFirst()
        .map(port -> real.read(port, id))
        .orElseGet(() -> cover.believed(local(ingress, id)));
  }

  @Override
  public List<Exit> readAll(int ingress, Collection<DeviceId> ids) {
    return ids.stream().anyMatch(id -> cover.covers(local(ingress, id)))
        ? RouteTable.super.readAll(ingress, ids)
        : real.readAll(ingress, ids);
  }

  @Override
  public void write(DeviceId id, Exit exit) {
    if (openPorts(id).equals(at.spec().ports())) {
      real.write(id, exit);
    } else {
      at.spec().ports().forEach(port -> write(port, id, exit));
    }
  }

  /** Reads back by itself, since the caller checks only one of the ports. */
  @Override
  public void write(int ingress, DeviceId id, Exit exit) {
    Cell cell = local(ingress, id);
    if (cover.covers(cell)) {
      cover.believe(cell, exit);
    } else {
      Verified.write(
          cell.ingress() + "'s entry for " + id,
          () -> real.write(ingress, id, exit),
          () -> real.read(ingress, id).equals(exit));
    }
  }

  @Override
  public DeviceId remoteEntry(DeviceId id) {
    return real.remoteEntry(id);
  }

  @Override
  public Exit readRemote(int ingress, DeviceId id) {
    Cell cell = remote(ingress, id);
    return cover.covers(cell) ? cover.believed(cell) : real.readRemote(ingress, id);
  }

  @Override
  public void writeRemote(int ingress, DeviceId id, Exit exit) {
    Cell cell = remote(ingress, id);
    if (cover.covers(cell)) {
      cover.believe(cell, exit);
    } else {
      real.writeRemote(ingress, id, exit);
    }
  }

  /** Only a switch that passes no data, or an ID that has left the site, is wiped like this. */
  @Override
  public void dropRemote(DeviceId id) {
    real.dropRemote(id);
    at.spec().ports().forEach(port -> cover.wiped(remote(port, id)));
  }

  private List<Integer> openPorts(DeviceId id) {
    return at.spec().ports().stream().filter(port -> !cover.covers(local(port, id))).toList();
  }

  private Cell local(int ingress, DeviceId id) {
    return new Cell(at.name().port(ingress), id, false);
  }

  private Cell remote(int ingress, DeviceId id) {
    return new Cell(at.name().port(ingress), real.remoteEntry(id), true);
  }
}
