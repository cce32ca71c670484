package rioja.coordination.lock;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * A fencing number. Each holder of a lock has a higher one than all before it, so a resource that
 * refuses numbers below the highest it has seen is safe from a holder that was paused.
 *
 * <p>Its 63 bits are the epoch and a count. JSON has it as a string of digits, since many readers
 * round numbers of that size.
 */
public record Fence(long number) implements Comparable<Fence> {
  public static final long HIGHEST_EPOCH = Integer.MAX_VALUE;
  public static final long HIGHEST_COUNT = 0xFFFF_FFFFL;

  public static Fence of(long epoch, long count) {
    if (epoch < 0 || epoch > HIGHEST_EPOCH || count < 0 || count > HIGHEST_COUNT) {
      throw new IllegalArgumentException(
          "no fencing number has epoch %d and count %d".formatted(epoch, count));
    }
    return new Fence(epoch << Integer.SIZE | count);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Fence parse(String digits) {
    return new Fence(Long.parseLong(digits));
  }

  public long epoch() {
    return number >>> Integer.SIZE;
  }

  public long count() {
    return number & HIGHEST_COUNT;
  }

  @Override
  public int compareTo(Fence other) {
    return Long.compare(number, other.number);
  }

  @JsonValue
  @Override
  public String toString() {
    return Long.toString(number);
  }
}
