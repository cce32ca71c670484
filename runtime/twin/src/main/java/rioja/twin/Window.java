package rioja.twin;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** Memory of an endpoint that takes writes from the fabric, until it is closed or reset. */
public final class Window {
  /** The size of the largest. */
  public static final int MOST_BYTES = 4 * 1024 * 1024;

  /** How many an endpoint has at once, as a Tsi721 does. */
  public static final int PER_ENDPOINT = 8;

  private final Endpoint owner;
  private final long address;
  private final byte[] memory;

  Window(Endpoint owner, long address, int bytes) {
    this.owner = owner;
    this.address = address;
    this.memory = new byte[bytes];
  }

  public long address() {
    return address;
  }

  /** Whether it has {@code length} bytes at an offset from its address. */
  public boolean holds(long offset, int length) {
    return offset >= 0 && length >= 0 && offset <= memory.length - length;
  }

  public byte[] read(int offset, int length) {
    Objects.checkFromIndexSize(offset, length, memory.length);
    return Arrays.copyOfRange(memory, offset, offset + length);
  }

  public void close() {
    owner.windows.remove(this);
  }

  /** Stores a packet's payload if it falls inside, and returns whether it does. */
  boolean take(long at, ByteBuffer payload, boolean corrupt) {
    if (!holds(at - address, payload.remaining())) {
      return false;
    }
    int offset = (int) (at - address);
    payload.get(payload.position(), memory, offset, payload.remaining());
    if (corrupt) {
      memory[offset] ^= 1;
    }
    return true;
  }
}
