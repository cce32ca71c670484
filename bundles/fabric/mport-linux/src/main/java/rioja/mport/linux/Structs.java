package rioja.mport.linux;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The sizes and offsets of the structures in {@code linux/rio_mport_cdev.h}. They are the same on
 * every processor, and all values are in its own byte order.
 */
final class Structs {
  static final int PROPERTIES_BYTES = 48;
  static final int PROPERTIES_FLAGS = 4;
  static final int PROPERTIES_SYS_SIZE = 8;
  static final int PROPERTIES_TRANSFER_MODE = 28;

  static final int MAINT_BYTES = 24;
  static final int MAINT_ID = 0;
  static final int MAINT_HOPS = 2;
  static final int MAINT_OFFSET = 8;
  static final int MAINT_LENGTH = 12;
  static final int MAINT_BUFFER = 16;

  static final int PORT_WRITE_FILTER_BYTES = 16;

  static final int DOORBELL_FILTER_BYTES = 8;
  static final int DOORBELL_FILTER_ID = 0;
  static final int DOORBELL_FILTER_HIGH = 4;

  static final int EVENT_BYTES = 72;
  static final int EVENT_KIND = 0;
  static final int EVENT_DOORBELL_ID = 4;
  static final int EVENT_DOORBELL_PAYLOAD = 6;
  static final int EVENT_PORT_WRITE = 4;

  /** The kinds of event, which are also the bits of the event mask. */
  static final int DOORBELL = 1;

  static final int PORT_WRITE = 2;

  static final int MAP_BYTES = 40;
  static final int MAP_ADDRESS = 8;
  static final int MAP_LENGTH = 16;
  static final int MAP_HANDLE = 24;

  static final int TRANSACTION_BYTES = 24;
  static final int TRANSACTION_BLOCK = 0;
  static final int TRANSACTION_COUNT = 8;
  static final int TRANSACTION_MODE = 12;
  static final int TRANSACTION_SYNC = 16;
  static final int TRANSACTION_DIRECTION = 18;

  static final int TRANSFER_BYTES = 48;
  static final int TRANSFER_ADDRESS = 0;
  static final int TRANSFER_BUFFER = 8;
  static final int TRANSFER_LENGTH = 32;
  static final int TRANSFER_ID = 40;
  static final int TRANSFER_METHOD = 42;

  /** RIO_MPORT_DMA among the properties' flags. Only the kernel's inner header names it. */
  static final int FLAG_DMA = 1;

  static final long ANY_ADDRESS = -1;
  static final int MODE_TRANSFER = 2;
  static final short SYNCHRONOUS = 0;
  static final short DIRECTION_WRITE = 1;
  static final short LAST_PACKET_ACKNOWLEDGED = 3;

  private Structs() {}

  /** Zeroed native memory. */
  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }
}
