package rioja.twin;

/** The per-port registers of the LP-serial block, in map I or map II. */
final class SerialBlock {
  static final int BASE = 0x100;
  static final int LINK_TIMEOUT = BASE + 0x20;
  static final int RESPONSE_TIMEOUT = BASE + 0x24;
  static final int GENERAL_CONTROL = BASE + 0x3C;
  static final int MASTER_ENABLE = 0x4000_0000;
  static final int DISCOVERED = 0x2000_0000;

  /** The bits of a port's status that a write of 1 clears. */
  static final int STICKY = 0x0712_0214;

  static final int RESET_PORT = 2;
  static final int RESET_DEVICE = 3;
  private static final int INPUT_STATUS = 4;

  private static final int FIRST_PORT = BASE + 0x40;
  private static final int LINK_REQUEST = 0x00;
  private static final int LINK_RESPONSE = 0x04;
  private static final int ACK_IDS = 0x08;
  private static final int CONTROL_2 = 0x14;
  private static final int STATUS = 0x18;
  private static final int CONTROL = 0x1C;
  private static final int OUTBOUND_ACK_IDS = 0x20;
  private static final int INBOUND_ACK_ID = 0x24;

  private static final int RESPONSE_VALID = 0x8000_0000;
  private static final int IDLE2_SUPPORTED = 0x8000_0000;
  private static final int STATUS_SETTINGS = Port.IDLE2_ENABLE | Port.PORT_WRITE_DISABLE;
  private static final int CONTROL_SETTINGS = 0x07FF_FFFE;
  private static final int SERIAL_PORT_TYPE = 0x1;

  private final Device device;
  private final int stride;

  SerialBlock(Device device, boolean mapTwo) {
    this.device = device;
    this.stride = stride(mapTwo);
  }

  /** How many ports fit below the error management block. */
  static int mostPorts(boolean mapTwo) {
    return (Switch.ERROR_BLOCK - FIRST_PORT) / stride(mapTwo);
  }

  private static int stride(boolean mapTwo) {
    return mapTwo ? 0x40 : 0x20;
  }

  boolean covers(int offset) {
    return offset >= FIRST_PORT && offset < FIRST_PORT + stride * device.ports.length;
  }

  int read(int offset) {
    Port port = device.ports[(offset - FIRST_PORT) / stride];
    boolean up = port.peer != null;
    return switch ((offset - FIRST_PORT) % stride) {
      case LINK_RESPONSE -> takeLinkResponse(port);
      case ACK_IDS -> device.gen3 ? 0 : port.inbound << 24 | port.outbound << 8 | port.outbound;
      case CONTROL_2 -> (up ? port.training.rateCode() << 28 : 0) | device.stored(offset);
      case STATUS -> status(port);
      case CONTROL -> (up ? port.training.widthCode() << 27 : 0) | port.control | SERIAL_PORT_TYPE;
      case OUTBOUND_ACK_IDS -> port.outbound << 12 | port.outbound;
      case INBOUND_ACK_ID -> port.inbound;
      default -> device.stored(offset);
    };
  }

  void write(int offset, int value) {
    Port port = device.ports[(offset - FIRST_PORT) / stride];
    switch ((offset - FIRST_PORT) % stride) {
      case LINK_REQUEST -> sendLinkRequest(port, value & 0x7);
      case ACK_IDS -> {
        if (!device.gen3) {
          port.setInbound(value >>> 24 & 0x3F);
          port.setOutbound(value & 0x3F);
        }
      }
      case CONTROL_2 -> device.store(offset, value & 0x0FFF_FFFF);
      case STATUS ->
          port.status =
              (port.status & ~(value & STICKY) & ~STATUS_SETTINGS) | (value & STATUS_SETTINGS);
      case CONTROL -> port.setControl(value & CONTROL_SETTINGS);
      case OUTBOUND_ACK_IDS -> port.setOutbound(value & 0xFFF);
      case INBOUND_ACK_ID -> port.setInbound(value & 0xFFF);
      default -> device.store(offset, value);
    }
  }

  private int status(Port port) {
    int link = port.peer == null ? 0x1 : 0x2 | port.training.idle().code << 28;
    return IDLE2_SUPPORTED | port.status | link | (device.lacks(port.number) ? 0x8 : 0);
  }

  private static int takeLinkResponse(Port port) {
    int response = port.linkResponse;
    port.linkResponse &= ~RESPONSE_VALID;
    return response;
  }

  private static void sendLinkRequest(Port port, int command) {
    Port far = port.peer;
    if (far == null) {
      return;
    }
    if (command == INPUT_STATUS) {
      int state = (port.askInputStatus(far) & Port.INPUT_STOPPED) != 0 ? 0x05 : 0x10;
      boolean tellsState = port.training.idle() != Training.Idle.IDLE3;
      port.linkResponse = RESPONSE_VALID | far.inbound << 5 | (tellsState ? state : 0);
    } else if (far.device.resetsOnlyThePortOn(command)) {
      far.resetFor(port);
      port.linkResponse = RESPONSE_VALID;
    } else if (command == RESET_DEVICE) {
      far.device.reset();
      far.device.fabric.countPortReset();
      port.linkResponse = RESPONSE_VALID;
    }
  }
}
