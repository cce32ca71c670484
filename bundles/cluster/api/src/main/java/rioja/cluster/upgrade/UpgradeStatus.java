package rioja.cluster.upgrade;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.platform.BoardName;

/**
 * A region's upgrade, as of one moment.
 *
 * @param rollout the latest, or null if there never was one
 * @param boards those that are alive
 */
public record UpgradeStatus(@Nullable Rollout rollout, List<BoardReport> boards) {
  public Optional<BoardReport> report(BoardName board) {
    return boards.stream().filter(each -> each.board().equals(board)).findAny();
  }
}
