package rioja.twin;

/** A CPS Gen2 switch: a domain table and a device table for each ingress port. */
final class CpsSwitch extends Switch {
  private static final int TABLE_SELECT = 0x1_0070;
  private static final int ALL_PORTS_TABLES = 0xE0_0000;
  private static final int PORT_TABLES = 0xE1_0000;
  private static final int PORT_TABLES_STRIDE = 0x1000;
  private static final int TABLE_BYTES = 4 * RoutePage.ENTRIES;
  private static final int USE_DEVICE_TABLE = 0xDD;
  private static final int USE_DEFAULT_PORT = 0xDE;
  private static final int DROP = 0xDF;

  private static final int DEVICE_CONTROL = 0xF2_000C;
  private static final int RESET_ONLY_THE_PORT = 0x1;

  private final RoutePage domains;
  private final RoutePage devices;
  private final CpsEvents events = new CpsEvents(this);

  CpsSwitch(Fabric fabric, Part.Switch part) {
    super(fabric, part);
    domains = new RoutePage(ports.length, USE_DEFAULT_PORT);
    devices = new RoutePage(ports.length, USE_DEFAULT_PORT);
  }

  @Override
  void loadResetValues() {
    super.loadResetValues();
    devices.clear();
    domains.clear();
    domains.set(ALL_PORTS, 0, USE_DEVICE_TABLE);
  }

  @Override
  int features() {
    return RouteWindow.FEATURES;
  }

  @Override
  int lookUp(int ingress, int id) {
    int entry = domains.get(ingress, id >>> 8);
    if (entry == USE_DEVICE_TABLE) {
      entry = devices.get(ingress, id & 0xFF);
    }
    return entry == USE_DEFAULT_PORT ? defaultPort : entry;
  }

  @Override
  void setRoute(int ingress, int id, int exit) {
    setDomain(ingress, id >>> 8, USE_DEVICE_TABLE);
    setDevice(ingress, id & 0xFF, exit == NOWHERE ? DROP : exit);
  }

  private void setDomain(int ingress, int domain, int entry) {
    if (domain != 0) {
      reroute(0xFF00, domain << 8, () -> domains.set(ingress, domain, entry));
    }
  }

  private void setDevice(int ingress, int device, int entry) {
    reroute(0xFF, device, () -> devices.set(ingress, device, entry));
  }

  @Override
  int read(int offset, int ingress) {
    if (offset == RouteWindow.ENTRY) {
      int port = selectedPort() == ALL_PORTS ? ingress : selectedPort();
      return port < ports.length
          ? RouteWindow.read(stored(RouteWindow.SELECT), id -> windowEntry(port, id))
          : 0;
    }
    int port = tablePortAt(offset);
    if (port < 0) {
      return super.read(offset, ingress);
    }
    return ((offset & TABLE_BYTES) == 0 ? devices : domains).get(port, entryAt(offset));
  }

  @Override
  void write(int offset, int value) {
    if (offset == RouteWindow.ENTRY) {
      RouteWindow.write(stored(RouteWindow.SELECT), value, this::setWindowEntry);
    } else if (offset >= ALL_PORTS_TABLES && offset < ALL_PORTS_TABLES + 2 * TABLE_BYTES) {
      setEntryAt(ALL_PORTS, offset, value & 0xFF);
    } else if (tablePortAt(offset) >= 0) {
      setEntryAt(tablePortAt(offset), offset, value & 0xFF);
    } else if (!events.broadcast(offset, value)) {
      super.write(offset, value);
    }
  }

  private int selectedPort() {
    return (stored(TABLE_SELECT) & 0x1F) - 1;
  }

  private int windowEntry(int port, int id) {
    return id > 0xFF ? domains.get(port, id >>> 8) : devices.get(port, id);
  }

  private void setWindowEntry(int id, int entry) {
    if (id > 0xFF) {
      setDomain(selectedPort(), id >>> 8, entry);
    } else {
      setDevice(selectedPort(), id, entry);
    }
  }

  private void setEntryAt(int ingress, int offset, int entry) {
    if ((offset & TABLE_BYTES) == 0) {
      setDevice(ingress, entryAt(offset), entry);
    } else {
      setDomain(ingress, entryAt(offset), entry);
    }
  }

  /** The port whose pair of tables holds an offset, or -1. */
  private int tablePortAt(int offset) {
    return indexOf(offset & -(2 * TABLE_BYTES), PORT_TABLES, PORT_TABLES_STRIDE, ports.length);
  }

  private static int entryAt(int offset) {
    return offset % TABLE_BYTES / 4;
  }

  @Override
  boolean resetsOnlyThePortOn(int linkRequest) {
    return linkRequest == SerialBlock.RESET_DEVICE && has(DEVICE_CONTROL, RESET_ONLY_THE_PORT);
  }

  @Override
  void portWasDisabled(Port port) {
    port.restart();
  }

  @Override
  void linkChanged(Port port) {
    if (port.peer == null) {
      events.linkWentDown(port);
    } else {
      events.linkCameUp(port);
    }
  }
}
