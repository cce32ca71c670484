package rioja.agent.primes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** Reads the primes off a sieved run of bytes, in which the bits of other numbers are set. */
final class Segment {
  private static final int WORDS_AT_ONCE = 512;

  private final byte[] marks;
  private final long from;
  private final long end;

  Segment(byte[] marks, long firstByte, int length) {
    this.marks = marks;
    from = firstByte * Wheel.SPAN;
    end = (firstByte + length) * Wheel.SPAN;
  }

  /** The first number after it. */
  long end() {
    return end;
  }

  /** The primes from {@code low} on and below {@code high}, in order. */
  LongStream primes(long low, long high) {
    return LongStream.range(low, high).filter(this::isPrime);
  }

  /** Counts 64 bits at a time, but for the ragged ends and the first word, where 2, 3 and 5 lie. */
  long count(long low, long high) {
    int wordSpan = Long.BYTES * Wheel.SPAN;
    int firstWord = (int) ((low - from) / wordSpan + 1);
    int endWord = (int) ((high - from) / wordSpan);
    if (firstWord >= endWord) {
      return primes(low, high).count();
    }
    return primes(low, from + (long) firstWord * wordSpan).count()
        + clearBits(firstWord, endWord)
        + primes(from + (long) endWord * wordSpan, high).count();
  }

  private boolean isPrime(long number) {
    return Wheel.spoke(number) < 0
        ? number == 2 || number == 3 || number == 5
        : (marks[(int) ((number - from) / Wheel.SPAN)] & Wheel.bit(number)) == 0;
  }

  /** Copies words out in bulk, since a board's compiler is slow to read a buffer one by one. */
  private long clearBits(int firstWord, int endWord) {
    long[] words = new long[WORDS_AT_ONCE];
    long clear = 0;
    for (int at = firstWord; at < endWord; at += words.length) {
      int length = Math.min(words.length, endWord - at);
      ByteBuffer.wrap(marks)
          .order(ByteOrder.nativeOrder())
          .asLongBuffer()
          .get(at, words, 0, length);
      for (int index = 0; index < length; index++) {
        clear += Long.bitCount(~words[index]);
      }
    }
    return clear;
  }
}
