package rioja.agent.primes;

/** A sieve of Eratosthenes that begins anywhere, and slides upwards one segment at a time. */
final class Sieve {
  /** Fits a second-level cache, and holds 15.7 million numbers. */
  private static final int SEGMENT_BYTES = 512 * 1024;

  private final int length;

  /** The segment, and after it room for the small primes' overhang. */
  private final byte[] marks;

  private final SievingPrimes primes;
  private final SmallPrimes small = new SmallPrimes();
  private final LargePrimes large;
  private int unusedPrime = Presieve.NEXT_PRIME;
  private long firstByte;
  private Segment segment;

  /** It is right about the numbers from {@code lowest} to {@code highest}. */
  Sieve(long lowest, long highest) {
    firstByte = lowest / Wheel.SPAN;
    length = (int) Math.min(SEGMENT_BYTES, highest / Wheel.SPAN - firstByte + 1);
    marks = new byte[length + SmallPrimes.LIMIT];
    primes = new SievingPrimes(Math.max(Presieve.NEXT_PRIME, (int) Math.sqrt((double) highest)));
    large = new LargePrimes(primes.count());
    Presieve.fill(marks, firstByte, 0);
    segment = sieve();
  }

  /** Slides up to this number. Earlier segments are no longer valid. */
  Segment segmentAt(long number) {
    while (number >= segment.end()) {
      firstByte += length;
      System.arraycopy(marks, length, marks, 0, SmallPrimes.LIMIT);
      Presieve.fill(marks, firstByte, SmallPrimes.LIMIT);
      segment = sieve();
    }
    return segment;
  }

  private Segment sieve() {
    long end = (firstByte + length) * Wheel.SPAN;
    for (; (long) unusedPrime * unusedPrime < end; unusedPrime = primes.after(unusedPrime)) {
      if (unusedPrime < SmallPrimes.LIMIT) {
        small.add(unusedPrime, firstByte);
      } else {
        large.add(unusedPrime, firstByte);
      }
    }
    small.mark(marks, length);
    large.mark(marks, length);
    mendLowest(end);
    return new Segment(marks, firstByte, length);
  }

  /** The small primes have marked themselves, and nothing has marked 1. */
  private void mendLowest(long end) {
    long below = Math.min(end, SmallPrimes.LIMIT);
    int from = (int) Math.min(below, Math.max(5, firstByte * Wheel.SPAN));
    for (int prime = primes.after(from); prime < below; prime = primes.after(prime)) {
      marks[(int) (prime / Wheel.SPAN - firstByte)] &= (byte) ~Wheel.bit(prime);
    }
    if (firstByte == 0) {
      marks[0] |= Wheel.bit(1);
    }
  }
}
