package rioja.grid.core;

import org.jspecify.annotations.Nullable;
import rioja.grid.jobs.Migration;
import rioja.platform.BoardName;

/**
 * Why a part is between two places.
 *
 * @param wanted the board to which its agent has asked to go, or null
 * @param message what went wrong, or null
 */
public record Departure(
    String from, Migration.Reason reason, @Nullable BoardName wanted, @Nullable String message) {
  private static final int MOST_MESSAGE_CHARS = 500;

  public Departure {
    message =
        message == null
            ? null
            : message.substring(0, Math.min(message.length(), MOST_MESSAGE_CHARS));
  }

  public static Departure of(String from, Migration.Reason reason) {
    return new Departure(from, reason, null, null);
  }
}
