package rioja.twin;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** An RXS Gen3 switch: groups of entries in two levels for each ingress port. */
final class RxsSwitch extends Switch {
  private static final int ROUTING_BLOCK = 0x5000;
  private static final int ALL_PORTS_MODE = ROUTING_BLOCK + 0x20;
  private static final int PORT_MODE = ROUTING_BLOCK + 0x40;
  private static final int HIERARCHICAL = 0x8000_0000;

  // The groups lie one after another: one of level 0, three of level 1, then four of level 2.
  private static final int ALL_PORTS_GROUPS = 0x3_0000;
  private static final int PORT_GROUPS = 0x5_0000;
  private static final int GROUP_BYTES = 4 * RoutePage.ENTRIES;
  private static final int GROUPS = 8;
  private static final int GROUPS_BYTES = GROUPS * GROUP_BYTES;
  private static final int LEVEL_1 = 1;
  private static final int LEVEL_2 = 4;

  private static final int NEXT_LEVEL = 0x200;
  private static final int DROP = 0x300;
  private static final int USE_DEFAULT_PORT = 0x301;

  private static final int VENDOR_CONTROL = 0x1_0100;
  private static final int VENDOR_STATUS = 0x1_0110;
  private static final int VENDOR_REPORTING = 0x1_0118;
  private static final int VENDOR_STRIDE = 0x100;
  private static final int SOFT_RESET = 0x0200_0000;
  private static final int PORT_WRITE_PERIOD = 0x4_0204;
  private static final int PORT_WRITE_EXITS = 0x4_0208;

  private final RoutePage[] groups = new RoutePage[GROUPS];
  private final BitSet flatPorts = new BitSet();

  RxsSwitch(Fabric fabric, Part.Switch part) {
    super(fabric, part);
    Arrays.setAll(groups, group -> new RoutePage(ports.length, DROP));
  }

  @Override
  void loadResetValues() {
    super.loadResetValues();
    Arrays.stream(groups).forEach(RoutePage::clear);
    flatPorts.clear();
  }

  @Override
  int resetValue(int offset) {
    return switch (offset) {
      case ERROR_BLOCK -> ROUTING_BLOCK << 16 | super.resetValue(offset);
      case ROUTING_BLOCK -> 0x0E;
      case ALL_PORTS_MODE -> HIERARCHICAL;
      default -> super.resetValue(offset);
    };
  }

  @Override
  int features() {
    return 0;
  }

  @Override
  int lookUp(int ingress, int id) {
    int entry = firstLevel(ingress, id >>> 8);
    int group = LEVEL_2 + entry - NEXT_LEVEL;
    if (group >= LEVEL_2 && group < GROUPS) {
      entry = groups[group].get(ingress, id & 0xFF);
    }
    return entry == USE_DEFAULT_PORT ? defaultPort : entry;
  }

  private int firstLevel(int ingress, int domain) {
    if (fabric.wideIds && !flatPorts.get(ingress)) {
      return groups[LEVEL_1].get(ingress, domain);
    }
    return domain == 0 ? NEXT_LEVEL : USE_DEFAULT_PORT;
  }

  @Override
  void setRoute(int ingress, int id, int exit) {
    int leadsTo = firstLevel(Math.max(ingress, 0), id >>> 8) - NEXT_LEVEL;
    int group = leadsTo >= 0 && leadsTo < GROUPS - LEVEL_2 ? leadsTo : 0;
    setEntry(ingress, LEVEL_1, id >>> 8, NEXT_LEVEL + group);
    setEntry(ingress, LEVEL_2 + group, id & 0xFF, exit == NOWHERE ? DROP : exit);
  }

  private void setEntry(int ingress, int group, int entry, int value) {
    int shift = group < LEVEL_2 ? 8 : 0;
    reroute(0xFF << shift, entry << shift, () -> groups[group].set(ingress, entry, value));
  }

  @Override
  int read(int offset, int ingress) {
    int port = groupsPortAt(offset);
    if (port >= 0) {
      return groups[offset % GROUPS_BYTES / GROUP_BYTES].get(port, offset % GROUP_BYTES / 4);
    }
    port = modePortAt(offset);
    if (port >= 0) {
      return flatPorts.get(port) ? 0 : HIERARCHICAL;
    }
    return super.read(offset, ingress);
  }

  @Override
  void write(int offset, int value) {
    if ((offset & -GROUPS_BYTES) == ALL_PORTS_GROUPS) {
      setEntryAt(ALL_PORTS, offset, value);
    } else if (groupsPortAt(offset) >= 0) {
      setEntryAt(groupsPortAt(offset), offset, value);
    } else if (offset == ALL_PORTS_MODE) {
      store(offset, value);
      setMode(0, ports.length, value);
    } else if (modePortAt(offset) >= 0) {
      setMode(modePortAt(offset), modePortAt(offset) + 1, value);
    } else if (vendorPortAt(offset, VENDOR_STATUS) >= 0) {
      store(offset, stored(offset) & ~value);
    } else if (offset != ROUTING_BLOCK) {
      int port = vendorPortAt(offset, VENDOR_CONTROL);
      if (port >= 0 && (value & ~stored(offset) & SOFT_RESET) != 0) {
        ports[port].restart();
      }
      super.write(offset, value);
    }
  }

  private void setEntryAt(int ingress, int offset, int value) {
    setEntry(ingress, offset % GROUPS_BYTES / GROUP_BYTES, offset % GROUP_BYTES / 4, value & 0x3FF);
  }

  private void setMode(int fromPort, int toPort, int value) {
    reroute(0, 0, () -> flatPorts.set(fromPort, toPort, (value & HIERARCHICAL) == 0));
  }

  private int groupsPortAt(int offset) {
    return indexOf(offset & -GROUPS_BYTES, PORT_GROUPS, GROUPS_BYTES, ports.length);
  }

  private int modePortAt(int offset) {
    return indexOf(offset, PORT_MODE, 0x20, ports.length);
  }

  private int vendorPortAt(int offset, int register) {
    return indexOf(offset, register, VENDOR_STRIDE, ports.length);
  }

  @Override
  void linkChanged(Port port) {
    int event = hotSwapEvent(port);
    int vendor = VENDOR_STRIDE * port.number;
    boolean armed = detect(errorRegister(ERROR_DETECT, port), event);
    armed &= detect(VENDOR_STATUS + vendor, event);
    if (has(errorRegister(ERROR_ENABLE, port), event) && has(VENDOR_REPORTING + vendor, event)) {
      report(port, armed);
    }
  }

  @Override
  List<Port> portWriteExits(int reported) {
    return Arrays.stream(ports).filter(port -> has(PORT_WRITE_EXITS, 1 << port.number)).toList();
  }

  @Override
  void repeatPortWrites() {
    if (has(PORT_WRITE_PERIOD, 0xFFFF_FF00)) {
      Arrays.stream(ports)
          .filter(port -> (port.status & Port.PORT_WRITE_PENDING) != 0)
          .forEach(this::queuePortWrite);
    }
  }
}
