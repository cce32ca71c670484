package rioja.twin.server;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import rioja.twin.Event;

/** The 32 big-endian bytes of a request, a reply or an event. */
record Frame(
    int op, int status, int sequence, int id, int hops, int offset, int value, ByteBuffer data) {
  static final int BYTES = 32;

  static final int ATTACH = 1;
  static final int LOCAL_READ = 2;
  static final int LOCAL_WRITE = 3;
  static final int REMOTE_READ = 4;
  static final int REMOTE_WRITE = 5;
  static final int OPEN = 6;
  static final int RING = 7;
  static final int NEXT_EVENT = 8;
  static final int OPEN_WINDOW = 9;
  static final int READ_WINDOW = 10;
  static final int CLOSE_WINDOW = 11;
  static final int TRANSFER = 12;
  static final int READ_BLOCK = 13;
  static final int PORT_WRITE = 0x40;
  static final int DOORBELL = 0x41;
  static final int REPLY = 0x80;

  static final int OK = 0;
  static final int NO_RESPONSE = 1;
  static final int BAD_REQUEST = 2;
  static final int PULLED = 3;
  static final int NO_WINDOW = 4;

  private static final int DATA_BYTES = 16;

  static Frame read(ReadableByteChannel channel) throws IOException {
    ByteBuffer bytes = readBytes(channel, BYTES);
    return new Frame(
        Byte.toUnsignedInt(bytes.get(0)),
        Byte.toUnsignedInt(bytes.get(1)),
        bytes.getChar(2),
        bytes.getChar(4),
        Byte.toUnsignedInt(bytes.get(6)),
        bytes.getInt(8),
        bytes.getInt(12),
        bytes.slice(BYTES - DATA_BYTES, DATA_BYTES));
  }

  static ByteBuffer readBytes(ReadableByteChannel channel, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  /** The text in some bytes, up to the first NUL. */
  static String text(ByteBuffer bytes) {
    return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString().split("\0", -1)[0];
  }

  static Frame of(Event event) {
    ByteBuffer data = ByteBuffer.allocate(DATA_BYTES);
    if (event instanceof Event.Doorbell doorbell) {
      return new Frame(DOORBELL, OK, 0, doorbell.source(), 0, 0, doorbell.payload(), data);
    }
    Event.PortWrite words = (Event.PortWrite) event;
    data.putInt(words.tag()).putInt(words.portErrors()).putInt(words.port());
    return new Frame(PORT_WRITE, OK, 0, 0, 0, 0, 0, data.putInt(words.logicalErrors()).flip());
  }

  /** The request for one register of the same device. */
  Frame readOf(int register) {
    return new Frame(REMOTE_READ, status, sequence, id, hops, register, 0, data);
  }

  Frame reply(int status) {
    return reply(status, value);
  }

  Frame reply(int status, int value) {
    return new Frame(
        op | REPLY, status, sequence, id, hops, offset, value, ByteBuffer.allocate(DATA_BYTES));
  }

  /** The RapidIO address in a request. */
  long address() {
    return data.getLong(0);
  }

  /** A reply whose data holds an address or a time. */
  Frame replyWith(long number) {
    return done(ByteBuffer.allocate(DATA_BYTES).putLong(0, number));
  }

  /** A reply with bytes that follow the frame. */
  Frame replyFollowedBy(byte[] tail) {
    return done(ByteBuffer.allocate(DATA_BYTES + tail.length).put(DATA_BYTES, tail));
  }

  private Frame done(ByteBuffer content) {
    return new Frame(op | REPLY, OK, sequence, id, hops, offset, value, content);
  }

  ByteBuffer encode() {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES - DATA_BYTES + data.remaining());
    bytes.put((byte) op).put((byte) status).putChar((char) sequence).putChar((char) id);
    bytes.put((byte) hops).put((byte) 0).putInt(offset).putInt(value);
    return bytes.put(data.duplicate()).flip();
  }
}
