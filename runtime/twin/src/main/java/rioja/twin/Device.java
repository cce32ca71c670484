package rioja.twin;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The registers that switches and endpoints share. Any that is not modelled is plain memory. */
abstract sealed class Device permits Endpoint, Switch {
  static final int FEATURES = 0x10;
  static final int SOURCE_OPERATIONS = 0x18;
  static final int HOST_LOCK = 0x68;
  static final int COMPONENT_TAG = 0x6C;
  static final int FEATURE_16_BIT_IDS = 0x10;

  private static final int IDENTITY = 0x00;
  private static final int ASSEMBLY_INFO = 0x0C;
  private static final int PORT_INFO = 0x14;
  private static final int FIRST_WRITABLE = 0x40;
  private static final int LOCK_FREE = 0xFFFF;
  private static final int LONGEST_TIMEOUT = 0xFFFF_FF00;

  final Fabric fabric;
  final Port[] ports;
  final boolean gen3;

  /** Changes when its board is moved to another slot. */
  String name;

  boolean fitted = true;
  boolean silent;

  private final int identity;
  private final SerialBlock serial;
  private final Map<Integer, Integer> memory = new HashMap<>();

  Device(Fabric fabric, Part part, int portCount) {
    this.fabric = fabric;
    this.name = part.name();
    this.identity = part.identity();
    this.gen3 = part.gen3();
    this.serial = new SerialBlock(this, gen3);
    this.ports = new Port[portCount];
    Arrays.setAll(ports, number -> new Port(this, number, fabric.nextPortIndex()));
  }

  /** Makes a device as it is when power comes on. */
  static Device cold(Fabric fabric, Part part) {
    Device device =
        part instanceof Part.Switch chip
            ? Switch.of(fabric, chip)
            : new Endpoint(fabric, (Part.Endpoint) part);
    device.reset();
    return device;
  }

  /** Returns to the cold state. Its links train again, and its partners keep their ackIDs. */
  final void reset() {
    // Its event enables go first, so that it does not report its own reset.
    memory.clear();
    for (Port port : ports) {
      port.dropLink();
    }
    memory.clear();
    for (Port port : ports) {
      port.clear(resetControl());
    }
    loadResetValues();
    for (Port port : ports) {
      port.train();
    }
  }

  /** The value of a register whose reset value is not 0, until it is written. */
  int resetValue(int offset) {
    return switch (offset) {
      case IDENTITY -> identity;
      case ASSEMBLY_INFO -> SerialBlock.BASE;
      case HOST_LOCK -> LOCK_FREE;
      case SerialBlock.LINK_TIMEOUT, SerialBlock.RESPONSE_TIMEOUT -> LONGEST_TIMEOUT;
      default -> 0;
    };
  }

  /** Resets whatever is kept outside the plain memory and the ports. */
  abstract void loadResetValues();

  int resetControl() {
    return 0;
  }

  int read(int offset, int ingress) {
    if (offset == PORT_INFO) {
      return ports.length << 8 | ingress;
    }
    return serial.covers(offset) ? serial.read(offset) : stored(offset);
  }

  void write(int offset, int value) {
    if (serial.covers(offset)) {
      serial.write(offset, value);
    } else if (offset == HOST_LOCK) {
      toggleLock(value & 0xFFFF);
    } else if (offset >= FIRST_WRITABLE && offset != SerialBlock.BASE) {
      store(offset, value);
    }
  }

  private void toggleLock(int host) {
    int holder = stored(HOST_LOCK);
    if (holder == LOCK_FREE) {
      store(HOST_LOCK, host);
    } else if (holder == host) {
      store(HOST_LOCK, LOCK_FREE);
    }
  }

  final int stored(int offset) {
    Integer value = memory.get(offset);
    return value == null ? resetValue(offset) : value;
  }

  final void store(int offset, int value) {
    memory.put(offset, value);
  }

  /** Whether any bit of {@code mask} is set in a register. */
  final boolean has(int offset, int mask) {
    return (stored(offset) & mask) != 0;
  }

  final void latch(int offset, int bits) {
    store(offset, stored(offset) | bits);
  }

  boolean answersMaintenance() {
    return !silent;
  }

  /** Whether a port number within its range is missing from the chip. */
  boolean lacks(int port) {
    return false;
  }

  boolean resetsOnlyThePortOn(int linkRequest) {
    return gen3 && linkRequest == SerialBlock.RESET_PORT;
  }

  /** The port's link has just come up or gone down. */
  void linkChanged(Port port) {}

  void sawUnexpectedAckId(Port port) {}

  void portWasDisabled(Port port) {}
}
