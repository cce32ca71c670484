package rioja.agent.primes;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import rioja.grid.agent.Checkpoint;

/** How many primes were found, and those of them that are to be listed. */
final class Findings {
  /** The count and then the listed primes, in 8 bytes each. */
  private static final int VERSION = 1;

  private long count;
  private long[] listed = new long[16];
  private int size;

  void count(long primes) {
    count += primes;
  }

  void list(long prime) {
    if (size == listed.length) {
      listed = Arrays.copyOf(listed, 2 * size);
    }
    listed[size++] = prime;
  }

  void add(Checkpoint checkpoint) {
    if (checkpoint.version() != VERSION) {
      throw new IllegalArgumentException("unknown checkpoint version " + checkpoint.version());
    }
    LongBuffer saved = ByteBuffer.wrap(checkpoint.content()).asLongBuffer();
    count(saved.get());
    while (saved.hasRemaining()) {
      list(saved.get());
    }
  }

  Checkpoint checkpoint() {
    ByteBuffer saved = ByteBuffer.allocate(Long.BYTES * (1 + size));
    saved.asLongBuffer().put(count).put(listed, 0, size);
    return new Checkpoint(VERSION, saved.array());
  }

  String json(boolean withList) {
    StringBuilder json = new StringBuilder("{\"count\": ").append(count);
    if (withList) {
      json.append(", \"primes\": [");
      for (int index = 0; index < size; index++) {
        json.append(index == 0 ? "" : ",").append(listed[index]);
      }
      json.append(']');
    }
    return json.append('}').toString();
  }
}
