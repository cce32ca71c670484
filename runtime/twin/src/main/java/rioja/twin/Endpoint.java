package rioja.twin;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A device with an ID and one port. */
final class Endpoint extends Device {
  static final int UNASSIGNED = -1;

  private static final int DESTINATION_OPERATIONS = 0x1C;
  private static final int BASE_ID = 0x60;
  private static final int BOOT_CODE_ID = 0xFE;
  private static final int PROCESSOR_WITH_EXTENDED_FEATURES = 0x2000_0009;
  private static final int READ_WRITE_DOORBELL = 0xC400;
  private static final int PORT_WRITE = 0x4;
  private static final long ADDRESS_SPACE = 1L << 34;

  final Part.Kind kind;
  final Port port;
  final List<Window> windows = new ArrayList<>();

  /** The last ID that it held, leaving aside those that are never assigned. */
  int assignedId = UNASSIGNED;

  private final int resetId;
  private int baseId;
  private int generalControl;
  private long lastWindowAddress;

  Endpoint(Fabric fabric, Part.Endpoint part) {
    super(fabric, part, 1);
    this.kind = part.kind();
    this.resetId = part.resetId();
    this.port = ports[0];
  }

  /** The ID in the packets that it sends. */
  int id() {
    return fabric.wideIds ? baseId & 0xFFFF : baseId >>> 16;
  }

  boolean masterEnabled() {
    return (generalControl & SerialBlock.MASTER_ENABLE) != 0;
  }

  void setId(int id) {
    write(BASE_ID, (id & 0xFF) << 16 | id);
  }

  void forgetId() {
    assign(UNASSIGNED);
  }

  /** Addresses go round the whole space, so that a late write meets no later window. */
  Optional<Window> openWindow(int bytes) {
    if (windows.size() == Window.PER_ENDPOINT) {
      return Optional.empty();
    }
    do {
      lastWindowAddress = (lastWindowAddress + Window.MOST_BYTES) % ADDRESS_SPACE;
    } while (windows.stream().anyMatch(open -> open.address() == lastWindowAddress));
    Window window = new Window(this, lastWindowAddress, bytes);
    windows.add(window);
    return Optional.of(window);
  }

  /** Stores a packet's payload, and returns whether a window took it. */
  boolean store(long address, ByteBuffer payload, boolean corrupt) {
    for (Window window : windows) {
      if (window.take(address, payload, corrupt)) {
        return true;
      }
    }
    return false;
  }

  @Override
  void loadResetValues() {
    windows.clear();
    generalControl = kind == Part.Kind.FIXED ? SerialBlock.MASTER_ENABLE : 0;
    forgetId();
    setId(resetId);
    fabric.forgetEvents(this);
  }

  @Override
  int resetControl() {
    return kind == Part.Kind.FIXED ? Port.ENABLES : 0;
  }

  @Override
  int resetValue(int offset) {
    boolean narrow = kind == Part.Kind.CONTROLLER && !fabric.wideIds;
    return switch (offset) {
      case FEATURES -> PROCESSOR_WITH_EXTENDED_FEATURES | (narrow ? 0 : FEATURE_16_BIT_IDS);
      case SOURCE_OPERATIONS -> READ_WRITE_DOORBELL;
      case DESTINATION_OPERATIONS -> READ_WRITE_DOORBELL | PORT_WRITE;
      case SerialBlock.BASE -> gen3 ? 0x12 : 0x02;
      default -> super.resetValue(offset);
    };
  }

  @Override
  int read(int offset, int ingress) {
    return switch (offset) {
      case BASE_ID -> baseId;
      case SerialBlock.GENERAL_CONTROL -> generalControl;
      default -> super.read(offset, ingress);
    };
  }

  @Override
  void write(int offset, int value) {
    switch (offset) {
      case BASE_ID -> {
        baseId = value & 0xFF_FFFF;
        if (id() != 0xFF && id() != 0xFFFF && id() != BOOT_CODE_ID) {
          assign(id());
        }
      }
      case SerialBlock.GENERAL_CONTROL -> generalControl = value & 0xE000_0000;
      default -> super.write(offset, value);
    }
  }

  private void assign(int id) {
    int before = assignedId;
    if (id != before) {
      assignedId = id;
      fabric.watch.idChanged(this, before);
    }
  }

  @Override
  boolean answersMaintenance() {
    return kind != Part.Kind.FIXED && super.answersMaintenance();
  }
}
