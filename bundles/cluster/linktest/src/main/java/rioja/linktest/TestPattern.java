package rioja.linktest;

import java.util.Random;
import rioja.fabric.mport.InboundWindow;
import rioja.linktest.Messages.Verdict;

/** The bytes that follow from a seed. {@link Random} gives the same ones on every JVM. */
final class TestPattern {
  /** A multiple of 4, so that comparing in parts draws the same bytes as making the whole. */
  private static final int PART_BYTES = 64 * 1024;

  private TestPattern() {}

  static byte[] of(long seed, int bytes) {
    return next(new Random(seed), bytes);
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
