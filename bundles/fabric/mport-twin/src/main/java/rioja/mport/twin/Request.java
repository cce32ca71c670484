package rioja.mport.twin;

import java.nio.ByteBuffer;

/** One request to the twin. */
record Request(Op op, int destination, int hops, int offset, int value) {
  static final int FRAME_BYTES = 32;

  /** What can be asked, with its code in the frame. */
  enum Op {
    LOCAL_READ(2),
    LOCAL_WRITE(3),
    REMOTE_READ(4),
    REMOTE_WRITE(5),
    OPEN(6),
    RING(7),
    NEXT_EVENT(8);

    private final int code;

    Op(int code) {
      this.code = code;
    }
  }

  static Request of(Op op, int value) {
    return new Request(op, 0, 0, 0, value);
  }

  /** The frame, followed by {@code tail}. */
  byte[] encode(char sequence, byte[] tail) {
    return ByteBuffer.allocate(FRAME_BYTES + tail.length)
        .put(0, (byte) op.code)
        .putChar(2, sequence)
        .putChar(4, (char) destination)
        .put(6, (byte) hops)
        .putInt(8, offset)
        .putInt(12, value)
        .put(FRAME_BYTES, tail)
        .array();
  }
}
