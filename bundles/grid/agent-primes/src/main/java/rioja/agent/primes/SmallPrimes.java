package rioja.agent.primes;

import java.util.ArrayList;
import java.util.List;

/**
 * The sieving primes that have many multiples in each segment.
 *
 * <p>Any run of p bytes holds one multiple of p on each spoke, always at the same eight offsets. So
 * a prime marks whole runs, with no test between the eight. Its last run may overhang the segment
 * by less than {@link #LIMIT} bytes, which the sieve carries over to the next.
 */
final class SmallPrimes {
  static final int LIMIT = 64 * 1024;

  /** With its overhang, a block stays in the first-level cache. */
  private static final int BLOCK_BYTES = 24 * 1024;

  /** Larger primes mark too little of a block to be worth a visit to each. */
  private static final int BLOCK_LIMIT = BLOCK_BYTES / 4;

  private final List<Stride> byBlock = new ArrayList<>();
  private final List<Stride> bySegment = new ArrayList<>();

  /** From the segment that begins at this byte on, marks every multiple, and the prime itself. */
  void add(int prime, long firstByte) {
    (prime < BLOCK_LIMIT ? byBlock : bySegment).add(new Stride(prime, firstByte));
  }

  /** Marks a segment, and moves on to the next. */
  void mark(byte[] marks, int length) {
    for (int from = 0; from < length; from += BLOCK_BYTES) {
      for (Stride stride : byBlock) {
        stride.mark(marks, from, Math.min(length, from + BLOCK_BYTES));
      }
    }
    for (Stride stride : bySegment) {
      stride.mark(marks, 0, length);
    }
  }

  private static final class Stride {
    private final int prime;
    private final int[] offsets = new int[Wheel.SPOKES];

    /** How far its last run went beyond the bytes that it was asked to mark. */
    private int overhang;

    Stride(int prime, long firstByte) {
      this.prime = prime;
      for (int spoke = 0; spoke < Wheel.SPOKES; spoke++) {
        int multiple = prime * Wheel.residue(spoke);
        offsets[Wheel.spoke(multiple)] = Math.floorMod(multiple / Wheel.SPAN - firstByte, prime);
      }
    }

    /** Most of the time goes here. A board's compiler neither unrolls nor hoists, so this does. */
    void mark(byte[] marks, int from, int end) {
      int step = prime;
      int offset0 = offsets[0];
      int offset1 = offsets[1];
      int offset2 = offsets[2];
      int offset3 = offsets[3];
      int offset4 = offsets[4];
      int offset5 = offsets[5];
      int offset6 = offsets[6];
      int offset7 = offsets[7];
      int run = from + overhang;
      for (; run < end; run += step) {
        marks[run + offset0] |= 0x01;
        marks[run + offset1] |= 0x02;
        marks[run + offset2] |= 0x04;
        marks[run + offset3] |= 0x08;
        marks[run + offset4] |= 0x10;
        marks[run + offset5] |= 0x20;
        marks[run + offset6] |= 0x40;
        marks[run + offset7] |= (byte) 0x80;
      }
      overhang = run - end;
    }
  }
}
