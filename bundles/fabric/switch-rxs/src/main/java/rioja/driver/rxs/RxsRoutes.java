package rioja.driver.rxs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;

/**
 * The tables of an RXS switch in hierarchical mode. At each ingress port, level 1 goes by high byte
 * and level 2 by low byte. One chassis's IDs need only the first group of each.
 */
record RxsRoutes(Registers registers, IdSize idSize) implements RouteTable {
  /** Tables that can only be written. */
  private static final int ALL_PORTS = 0x3_0000;

  private static final int LEVEL_1 = 0x400;
  private static final int LEVEL_2 = 0x1000;
  private static final int MODE = 0x5040;
  private static final int HIERARCHICAL = 0x8000_0000;

  private static final int FIRST_MULTICAST_MASK = 0x100;
  private static final int USE_FIRST_GROUP = 0x200;
  private static final int DROP = 0x300;
  private static final int USE_DEFAULT_PORT = 0x301;

  @Override
  public TableShape shape() {
    return new TableShape.TwoLevel(1);
  }

  @Override
  public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
    List<Setting> settings = new ArrayList<>(List.of(Setting.whole(Csr.DEFAULT_PORT, DROP)));
    // A reset chooses this mode, but Linux's driver leaves the other one behind.
    ports.forEach(
        port -> settings.add(Setting.bits(MODE + 0x20 * port, HIERARCHICAL, HIERARCHICAL)));
    if (idSize == IdSize.BITS_16) {
      ids.stream()
          .map(RxsRoutes::levelOneEntry)
          .distinct()
          .sorted()
          .forEach(entry -> settings.add(leadOnToLevelTwo(entry, ports)));
    }
    return settings;
  }

  @Override
  public Exit read(int ingress, DeviceId id) {
    return decode(registers.read(tablesOf(ingress) + entryOf(id)) & 0x3FF);
  }

  @Override
  public List<Exit> readAll(int ingress, Collection<DeviceId> ids) {
    int[] entries = ids.stream().mapToInt(id -> tablesOf(ingress) + entryOf(id)).toArray();
    return registers.readAll(entries).mapToObj(value -> decode(value & 0x3FF)).toList();
  }

  @Override
  public void write(DeviceId id, Exit exit) {
    registers.write(ALL_PORTS + entryOf(id), Exit.encode(exit, DROP));
  }

  @Override
  public void write(int ingress, DeviceId id, Exit exit) {
    registers.write(tablesOf(ingress) + entryOf(id), Exit.encode(exit, DROP));
  }

  @Override
  public DeviceId remoteEntry(DeviceId id) {
    return idSize == IdSize.BITS_16 ? new DeviceId(id.domain() << 8) : id;
  }

  @Override
  public Exit readRemote(int ingress, DeviceId id) {
    int value = registers.read(tablesOf(ingress) + remoteEntryOf(id)) & 0x3FF;
    return value == USE_DEFAULT_PORT ? Exit.DROP : decode(value);
  }

  @Override
  public void writeRemote(int ingress, DeviceId id, Exit exit) {
    registers.write(tablesOf(ingress) + remoteEntryOf(id), Exit.encode(exit, DROP));
  }

  @Override
  public void dropRemote(DeviceId id) {
    registers.write(ALL_PORTS + remoteEntryOf(id), DROP);
  }

  private int remoteEntryOf(DeviceId id) {
    return idSize == IdSize.BITS_16 ? levelOneEntry(id) : entryOf(id);
  }

  private static Exit decode(int value) {
    if (value < FIRST_MULTICAST_MASK) {
      return Exit.port(value);
    }
    return value == DROP ? Exit.DROP : new Exit.Other(value);
  }

  private static Setting leadOnToLevelTwo(int entry, List<Integer> ports) {
    List<Integer> readAt = ports.stream().map(port -> tablesOf(port) + entry).toList();
    return Setting.broadcast(ALL_PORTS + entry, USE_FIRST_GROUP, readAt);
  }

  /** The 16-bit probe ID stays at level 1: its low byte may be another device's. */
  private static int entryOf(DeviceId id) {
    return id.equals(IdSize.BITS_16.probe()) ? levelOneEntry(id) : LEVEL_2 + 4 * id.device();
  }

  private static int levelOneEntry(DeviceId id) {
    return LEVEL_1 + 4 * id.domain();
  }

  private static int tablesOf(int port) {
    return 0x5_0000 + 0x2000 * port;
  }
}
