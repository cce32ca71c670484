package rioja.twin;

import java.util.List;

/** What all switches share: a default port, the error management block and port-writes. */
abstract sealed class Switch extends Device permits StandardSwitch, CpsSwitch, RxsSwitch {
  /** The exit of a packet that is dropped. */
  static final int NOWHERE = -1;

  /** Stands for every ingress port. */
  static final int ALL_PORTS = -1;

  static final int ERROR_BLOCK = 0x1000;
  static final int PORT_WRITE_TARGET = ERROR_BLOCK + 0x28;
  static final int PORT_WRITE_CONTROL = ERROR_BLOCK + 0x34;
  static final int ERROR_DETECT = ERROR_BLOCK + 0x40;
  static final int ERROR_ENABLE = ERROR_BLOCK + 0x44;
  static final int ERROR_THRESHOLDS = ERROR_BLOCK + 0x6C;

  private static final int LINK_WENT_DOWN = 0x4000_0000;
  private static final int LINK_CAME_UP = 0x1000_0000;
  private static final int ROUTE_LIMIT = 0x34;
  private static final int DEFAULT_PORT = 0x78;
  private static final int ERROR_BLOCK_KIND = ERROR_BLOCK + 0x04;
  private static final int HOT_SWAP_IMPLEMENTED = 0x4000_0000;
  private static final int LOGICAL_ERROR_DETECT = ERROR_BLOCK + 0x08;
  private static final int ERROR_STRIDE = 0x40;
  private static final int UNEXPECTED_ACK_ID = 0x8_0000;
  private static final int WIDE_TARGET = 0x8000;
  private static final int MULTIPORT_SWITCH_WITH_EXTENDED_FEATURES = 0x1800_0009;

  final SwitchModel model;
  final int routeLimit;
  int defaultPort;

  Switch(Fabric fabric, Part.Switch part) {
    super(fabric, part, part.ports());
    this.model = part.model();
    this.routeLimit = part.routeLimit();
  }

  static Switch of(Fabric fabric, Part.Switch part) {
    return switch (part.model()) {
      case STANDARD -> new StandardSwitch(fabric, part);
      case CPS_1848, CPS_1432, CPS_1616 -> new CpsSwitch(fabric, part);
      case RXS_2448, RXS_1632 -> new RxsSwitch(fabric, part);
    };
  }

  /** What the tables give for an ID: a port's number, or any other value for no port. */
  abstract int lookUp(int ingress, int id);

  /** Changes the entries that decide where an ID leaves, as a stray manager would. */
  abstract void setRoute(int ingress, int id, int exit);

  final int exit(int ingress, int id) {
    int port = lookUp(ingress, id);
    return port >= 0 && port < ports.length && !lacks(port) ? port : NOWHERE;
  }

  /** Makes a change that can only affect the IDs whose bits in {@code mask} are {@code bits}. */
  final void reroute(int mask, int bits, Runnable change) {
    fabric.watch.reroute(this, mask, bits, change);
  }

  /** A register of the error block, given by its offset for port 0. */
  static int errorRegister(int offset, Port port) {
    return offset + ERROR_STRIDE * port.number;
  }

  /** The standard event of a port whose link has just changed. */
  static int hotSwapEvent(Port port) {
    return port.peer == null ? LINK_WENT_DOWN : LINK_CAME_UP;
  }

  /** Which of {@code count} registers, {@code stride} apart, an offset names; or -1. */
  static int indexOf(int offset, int first, int stride, int count) {
    int distance = offset - first;
    return distance >= 0 && distance < stride * count && distance % stride == 0
        ? distance / stride
        : -1;
  }

  @Override
  void loadResetValues() {
    defaultPort = 0;
    fabric.forgetPortWrites(this);
  }

  @Override
  int resetValue(int offset) {
    if (indexOf(offset, ERROR_THRESHOLDS, ERROR_STRIDE, ports.length) >= 0) {
      return 0xFFFF_0000;
    }
    return switch (offset) {
      case FEATURES -> MULTIPORT_SWITCH_WITH_EXTENDED_FEATURES | FEATURE_16_BIT_IDS | features();
      case SOURCE_OPERATIONS -> 0x4;
      case ROUTE_LIMIT -> routeLimit;
      case SerialBlock.BASE -> ERROR_BLOCK << 16 | (gen3 ? 0x19 : 0x09);
      case ERROR_BLOCK -> 0x07;
      case ERROR_BLOCK_KIND -> this instanceof CpsSwitch ? 0 : HOT_SWAP_IMPLEMENTED;
      default -> super.resetValue(offset);
    };
  }

  /** The bits of the features register that tell how its table is reached. */
  abstract int features();

  @Override
  int read(int offset, int ingress) {
    return offset == DEFAULT_PORT ? defaultPort : super.read(offset, ingress);
  }

  @Override
  void write(int offset, int value) {
    switch (offset) {
      case DEFAULT_PORT -> reroute(0, 0, () -> defaultPort = value & (gen3 ? 0x3FF : 0xFF));
      case SerialBlock.GENERAL_CONTROL -> store(offset, value & SerialBlock.DISCOVERED);
      case ERROR_BLOCK, ERROR_BLOCK_KIND -> {}
      default -> super.write(offset, value);
    }
  }

  @Override
  final boolean lacks(int port) {
    return model.lacks(port);
  }

  @Override
  final void sawUnexpectedAckId(Port port) {
    latch(errorRegister(ERROR_DETECT, port), UNEXPECTED_ACK_ID);
  }

  /** Latches bits in a status register. Returns whether they were all clear, and so re-armed. */
  final boolean detect(int offset, int bits) {
    boolean armed = !has(offset, bits);
    latch(offset, bits);
    return armed;
  }

  /** An enabled event: it always sets the pending bit, but is sent only by a re-armed port. */
  final void report(Port port, boolean armed) {
    boolean pending = (port.status & Port.PORT_WRITE_PENDING) != 0;
    port.status |= Port.PORT_WRITE_PENDING;
    if (armed && !pending) {
      queuePortWrite(port);
    }
  }

  final void queuePortWrite(Port port) {
    boolean muted = (port.status & Port.PORT_WRITE_DISABLE) != 0 || has(PORT_WRITE_CONTROL, 0x1);
    // An adapter takes packets of its own ID size only.
    if (!muted && has(PORT_WRITE_TARGET, WIDE_TARGET) == fabric.wideIds) {
      int errors = stored(errorRegister(ERROR_DETECT, port));
      fabric.queuePortWrite(
          this,
          new Event.PortWrite(
              stored(COMPONENT_TAG), errors, port.number, stored(LOGICAL_ERROR_DETECT)));
    }
  }

  final int portWriteTarget() {
    return stored(PORT_WRITE_TARGET) >>> 16 & (has(PORT_WRITE_TARGET, WIDE_TARGET) ? 0xFFFF : 0xFF);
  }

  /** The ports by which a report about one port leaves. */
  List<Port> portWriteExits(int reported) {
    int exit = exit(reported, portWriteTarget());
    return exit == NOWHERE ? List.of() : List.of(ports[exit]);
  }

  /** One period of the timer that repeats port-writes, where the chip has one. */
  void repeatPortWrites() {}
}
