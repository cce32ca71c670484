package rioja.cluster.upgrade;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.platform.BoardName;

/**
 * What a live board says of itself.
 *
 * @param reads the stored formats that its release reads
 * @param leading whether it is the primary of its chassis
 * @param progress of the last change that it was asked for, if any
 */
public record BoardReport(
    BoardName board,
    ReleaseId release,
    List<String> features,
    List<String> reads,
    boolean leading,
    @Nullable Progress progress) {
  /**
   * How one change stands.
   *
   * @param detail why it failed, or else empty
   */
  public record Progress(String ticket, Stage stage, String detail) {}

  /** In the order in which a change passes them. */
  public enum Stage {
    HANDING_OVER,
    TRYING,
    COMMITTED,
    FAILED
  }

  public BoardReport {
    features = List.copyOf(features);
    reads = List.copyOf(reads);
  }

  /** How far the board is with one change, if it has begun that. */
  public Optional<Stage> stageOf(String ticket) {
    return Optional.ofNullable(progress)
        .filter(last -> last.ticket().equals(ticket))
        .map(Progress::stage);
  }
}
