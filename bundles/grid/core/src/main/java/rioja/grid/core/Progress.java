package rioja.grid.core;

import org.jspecify.annotations.Nullable;

/**
 * A part's units.
 *
 * @param checkpoint holds the result of those before {@code position}; null while there are none
 */
public record Progress(long from, long position, long end, @Nullable Saved checkpoint) {
  public Progress {
    if (from > position || position > end) {
      throw new IllegalArgumentException(
          "a part from %d to %d cannot have reached %d".formatted(from, end, position));
    }
  }

  public static Progress fresh(long from, long end) {
    return new Progress(from, from, end, null);
  }

  public long left() {
    return end - position;
  }

  public Progress endingAt(long cut) {
    return new Progress(from, position, cut, checkpoint);
  }
}
