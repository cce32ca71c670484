package rioja.agent.primes;

import java.util.Arrays;

/** The multiples of the first primes. Their pattern repeats, so it is copied instead of sieved. */
final class Presieve {
  /** The first prime that the pattern leaves out. */
  static final int NEXT_PRIME = 23;

  private static final int[] PRIMES = {7, 11, 13, 17, 19};
  private static final byte[] PATTERN = pattern();

  private Presieve() {}

  /** Overwrites {@code marks} from index {@code from} on. Its index 0 is {@code firstByte}. */
  static void fill(byte[] marks, long firstByte, int from) {
    int at = from;
    while (at < marks.length) {
      int phase = (int) ((firstByte + at) % PATTERN.length);
      int length = Math.min(PATTERN.length - phase, marks.length - at);
      System.arraycopy(PATTERN, phase, marks, at, length);
      at += length;
    }
  }

  private static byte[] pattern() {
    byte[] pattern = new byte[Arrays.stream(PRIMES).reduce(1, Math::multiplyExact)];
    for (int prime : PRIMES) {
      for (int spoke = 0; spoke < Wheel.SPOKES; spoke++) {
        int multiple = prime * Wheel.residue(spoke);
        byte bit = Wheel.bit(multiple);
        for (int at = multiple / Wheel.SPAN; at < pattern.length; at += prime) {
          pattern[at] |= bit;
        }
      }
    }
    return pattern;
  }
}
