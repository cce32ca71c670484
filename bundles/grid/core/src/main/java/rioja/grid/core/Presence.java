package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.grid.jobs.Capacity;
import rioja.platform.BoardName;

/**
 * An agency as it describes itself.
 *
 * @param endpoint its place in the fabric, or null
 */
public record Presence(
    BoardName board, Capacity capacity, @Nullable DeviceName endpoint, boolean overloaded) {
  public Presence {
    requireNonNull(board);
    requireNonNull(capacity);
  }
}
