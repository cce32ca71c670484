package rioja.cluster.upgrade;

import java.util.List;
import rioja.platform.BoardName;

/**
 * What an upgrade would do to one board.
 *
 * @param newJvm the changed files for which its JVM must restart
 */
public record BoardPlan(
    BoardName board,
    ReleaseId from,
    ReleaseId to,
    boolean downgrade,
    List<String> newJvm,
    List<Change> changes) {
  /** What would happen to one bundle. */
  public record Change(String bundle, Action action, String why) {}

  /** Only {@code RESTART} keeps the code that is there. */
  public enum Action {
    ADD,
    REPLACE,
    REMOVE,
    RESTART
  }

  public BoardPlan {
    newJvm = List.copyOf(newJvm);
    changes = List.copyOf(changes);
  }
}
