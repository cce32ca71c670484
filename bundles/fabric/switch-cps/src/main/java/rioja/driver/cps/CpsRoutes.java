package rioja.driver.cps;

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
 * The tables of a CPS switch. Each ingress port has a domain table, by high byte, and a device
 * table, by low byte. Every entry has an address of its own, so an access is one transaction.
 */
record CpsRoutes(Registers registers, IdSize idSize) implements RouteTable {
  private static final int ALL_PORTS = 0xE0_0000;
  private static final int DOMAIN_TABLE = 0x400;
  private static final int OWN_DOMAIN = 0xF2_0020;

  private static final int FIRST_MULTICAST_MASK = 0x40;
  private static final int USE_DEVICE_TABLE = 0xDD;
  private static final int USE_DEFAULT_PORT = 0xDE;
  private static final int DROP = 0xDF;

  @Override
  public TableShape shape() {
    return new TableShape.TwoLevel(1);
  }

  @Override
  public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
    // After a reset every entry says "use the default port".
    Setting dropTheRest = Setting.whole(Csr.DEFAULT_PORT, DROP);
    if (idSize == IdSize.BITS_8) {
      return List.of(dropTheRest);
    }
    // The lookup is known only for a switch whose own domain is 0.
    List<Setting> settings = new ArrayList<>(List.of(dropTheRest, Setting.whole(OWN_DOMAIN, 0)));
    for (int domain : ids.stream().map(DeviceId::domain).distinct().sorted().toList()) {
      int entry = domainEntry(domain);
      List<Integer> copies = ports.stream().map(port -> tablesOf(port) + entry).toList();
      settings.add(Setting.broadcast(ALL_PORTS + entry, USE_DEVICE_TABLE, copies));
    }
    return settings;
  }

  @Override
  public Exit read(int ingress, DeviceId id) {
    return decode(registers.read(tablesOf(ingress) + entryOf(id)) & 0xFF);
  }

  @Override
  public List<Exit> readAll(int ingress, Collection<DeviceId> ids) {
    int[] entries = ids.stream().mapToInt(id -> tablesOf(ingress) + entryOf(id)).toArray();
    return registers.readAll(entries).mapToObj(value -> decode(value & 0xFF)).toList();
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
    int value = registers.read(tablesOf(ingress) + remoteEntryOf(id)) & 0xFF;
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
    return idSize == IdSize.BITS_16 ? domainEntry(id.domain()) : entryOf(id);
  }

  private static Exit decode(int value) {
    if (value < FIRST_MULTICAST_MASK) {
      return Exit.port(value);
    }
    return value == DROP ? Exit.DROP : new Exit.Other(value);
  }

  /** The 16-bit probe ID stays in the domain table: its low byte may be another device's. */
  private int entryOf(DeviceId id) {
    return id.equals(IdSize.BITS_16.probe()) ? domainEntry(id.domain()) : 4 * id.device();
  }

  private static int domainEntry(int domain) {
    return DOMAIN_TABLE + 4 * domain;
  }

  private static int tablesOf(int port) {
    return 0xE1_0000 + 0x1000 * port;
  }
}
