package rioja.mport.linux;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The sizes and offsets of the structures in {@code linux/rio_mport_cdev.h}. They are the same on
 * every processor, and all values are in its own byte order.
 */
final class Structs {
  static final int PROPERTIES_BYTES = 48;
  static final int PROPERTIES_SYS_SIZE = 8;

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

  private Structs() {}

  /** Zeroed native memory. */
  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }
}
