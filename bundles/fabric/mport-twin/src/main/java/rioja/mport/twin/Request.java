package rioja.mport.twin;

import java.nio.ByteBuffer;

/**
 * One request to the twin.
 *
 * @param address of a window, or of a transfer's first byte
 */
record Request(Op op, int destination, int hops, int offset, int value, long address) {
  static final int FRAME_BYTES = 32;

  /** What can be asked, with its code in the frame. */
  enum Op {
    LOCAL_READ(2),
    LOCAL_WRITE(3),
    REMOTE_READ(4),
    REMOTE_WRITE(5),
    OPEN(6),
    RING(7),
    NEXT_EVENT(8),
    OPEN_WINDOW(9),
    READ_WINDOW(10),
    CLOSE_WINDOW(11),
    TRANSFER(12),
    READ_BLOCK(13);

    private final int code;

    Op(int code) {
      this.code = code;
    }
  }

  Request(Op op, int destination, int hops, int offset, int value) {
    this(op, destination, hops, offset, value, 0);
  }

  static Request of(Op op, int value) {
    return new Request(op, 0, 0, 0, value);
  }

  /** How many bytes follow the frame of a good reply. */
  int bytesAskedFor() {
    return op == Op.READ_WINDOW || op == Op.READ_BLOCK ? value : 0;
  }

  byte[] encode(char sequence) {
    return ByteBuffer.allocate(FRAME_BYTES)
        .put(0, (byte) op.code)
        .putChar(2, sequence)
        .putChar(4, (char) destination)
        .put(6, (byte) hops)
        .putInt(8, offset)
        .putInt(12, value)
        .putLong(16, address)
        .array();
  }
}
