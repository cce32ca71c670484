package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.grid.jobs.Capacity;
import rioja.platform.BoardName;

/**
 * An agency as it describes itself.
 *
 * @param stuckCores those of its cores that hung agents have not let go of
 * @param endpoint its place in the fabric, or null
 */
public record Presence(
    BoardName board,
    Capacity capacity,
    int stuckCores,
    @Nullable DeviceName endpoint,
    Condition condition) {
  /** Whether it wants work. */
  public enum Condition {
    CALM,
    OVERLOADED,
    STOPPING
  }

  public Presence {
    requireNonNull(board);
    requireNonNull(capacity);
    requireNonNull(condition);
  }

  public Capacity usable() {
    return capacity.minus(new Capacity(stuckCores, 0, 0));
  }

  public boolean overloaded() {
    return condition == Condition.OVERLOADED;
  }
}
