package rioja.linktest;

import java.nio.ByteBuffer;
import java.util.Random;
import rioja.fabric.mport.InboundWindow;
import rioja.linktest.Messages.Verdict;

/** The bytes that follow from a seed. {@link Random} gives the same ones on every JVM. */
final class TestPattern {
  private static final int PART_BYTES = 64 * 1024;

  private TestPattern() {}

  /** Fills a buffer up to its limit, and makes it ready to be read. */
  static ByteBuffer fill(ByteBuffer buffer, long seed) {
    Random random = new Random(seed);
    while (buffer.hasRemaining()) {
      buffer.put(next(random, Math.min(PART_BYTES, buffer.remaining())));
    }
    return buffer.flip();
  }

  static Verdict compare(long seed, int bytes, InboundWindow window) {
    Random random = new Random(seed);
    int wrong = 0;
    int first = -1;
    for (int offset = 0; offset < bytes; offset += PART_BYTES) {
      byte[] expected = next(random, Math.min(PART_BYTES, bytes - offset));
      byte[] found = window.read(offset, expected.length);
      for (int i = 0; i < expected.length; i++) {
        if (found[i] != expected[i]) {
          first = wrong == 0 ? offset + i : first;
          wrong++;
        }
      }
    }
    return new Verdict(wrong, first);
  }

  private static byte[] next(Random random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
