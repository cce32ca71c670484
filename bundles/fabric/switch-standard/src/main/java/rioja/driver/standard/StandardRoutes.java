package rioja.driver.standard;

import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;

/**
 * One table for all ingress ports, reached by selecting an ID and then accessing its entry. IDs
 * above {@code limit} have no entry and leave by the default port, which is kept for the probe ID.
 */
record StandardRoutes(Registers registers, DeviceId limit, IdSize idSize) implements RouteTable {
  /** The specification has no "drop" before Gen3, but no switch has a port with this number. */
  private static final int NO_PORT = 0xFF;

  private static final int SELECT_ATTEMPTS = 3;

  @Override
  public TableShape shape() {
    return new TableShape.Flat(limit);
  }

  /** None: where any ID can reach the default port the probe ID does, and so it must stay free. */
  @Override
  public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
    return List.of();
  }

  @Override
  public Exit read(int ingress, DeviceId id) {
    int port = registers.read(hasEntry(id) ? select(id) : Csr.DEFAULT_PORT) & 0xFF;
    return port == NO_PORT ? Exit.DROP : Exit.port(port);
  }

  @Override
  public void write(DeviceId id, Exit exit) {
    int port = Exit.encode(exit, NO_PORT);
    if (hasEntry(id)) {
      registers.write(select(id), port);
    } else if (id.equals(idSize.probe())) {
      registers.write(Csr.DEFAULT_PORT, port);
    } else {
      throw new FabricException(
          "the route table ends at %s and cannot hold %s".formatted(limit, id));
    }
  }

  @Override
  public void write(int ingress, DeviceId id, Exit exit) {
    write(id, exit);
  }

  @Override
  public DeviceId remoteEntry(DeviceId id) {
    return id;
  }

  @Override
  public Exit readRemote(int ingress, DeviceId id) {
    return read(ingress, id);
  }

  @Override
  public void writeRemote(int ingress, DeviceId id, Exit exit) {
    write(id, exit);
  }

  @Override
  public void dropRemote(DeviceId id) {
    write(id, Exit.DROP);
  }

  private boolean hasEntry(DeviceId id) {
    return id.compareTo(limit) <= 0;
  }

  /**
   * Returns the register that now holds the ID's entry. The selection is read back, because some
   * adapters hide a lost write, and the next one would then land in another ID's entry.
   */
  private int select(DeviceId id) {
    for (int attempt = 0; attempt < SELECT_ATTEMPTS; attempt++) {
      registers.write(Csr.ROUTE_ID_SELECT, id.value());
      if (registers.read(Csr.ROUTE_ID_SELECT) == id.value()) {
        return Csr.ROUTE_PORT_SELECT;
      }
    }
    throw new FabricException("the switch did not select the route entry of " + id);
  }
}
