package rioja.agent.primes;

import java.util.BitSet;

/** The odd primes up to a limit, by a plain sieve. Bit n stands for 2n + 1. */
final class SievingPrimes {
  private final BitSet primes = new BitSet();

  SievingPrimes(int limit) {
    int bits = (limit + 1) / 2;
    long[] composite = new long[bits / Long.SIZE + 1];
    for (int odd = 3; odd * odd <= limit; odd += 2) {
      if ((composite[odd >> 7] & (1L << (odd >> 1))) == 0) {
        for (int bit = odd * odd / 2; bit < bits; bit += odd) {
          composite[bit >> 6] |= 1L << bit;
        }
      }
    }
    primes.set(1, bits);
    primes.andNot(BitSet.valueOf(composite));
  }

  int count() {
    return primes.cardinality();
  }

  /** The least above this number; once there is none, a number whose square no range reaches. */
  int after(int number) {
    int bit = primes.nextSetBit((number + 1) / 2);
    return bit < 0 ? Integer.MAX_VALUE : 2 * bit + 1;
  }
}
