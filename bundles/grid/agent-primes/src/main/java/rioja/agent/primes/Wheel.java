package rioja.agent.primes;

import java.util.Arrays;

/**
 * How numbers map to bits. Of every 30, only 8 are not multiples of 2, 3 or 5. They are the spokes
 * of one turn of the wheel, and share a byte.
 */
final class Wheel {
  static final int SPAN = 30;
  static final int SPOKES = 8;

  private static final int[] RESIDUES = {1, 7, 11, 13, 17, 19, 23, 29};

  private Wheel() {}

  /** Spoke 8 is the first of the next turn. */
  static int residue(int spoke) {
    return spoke / SPOKES * SPAN + RESIDUES[spoke % SPOKES];
  }

  /** The spoke that this number lies on; negative if it lies on none. */
  static int spoke(long number) {
    return Arrays.binarySearch(RESIDUES, (int) (number % SPAN));
  }

  /** The least number from this one on that lies on a spoke. */
  static long roundUp(long number) {
    int spoke = spoke(number);
    return number - number % SPAN + RESIDUES[spoke < 0 ? -spoke - 1 : spoke];
  }

  static byte bit(long number) {
    return (byte) (1 << spoke(number));
  }
}
