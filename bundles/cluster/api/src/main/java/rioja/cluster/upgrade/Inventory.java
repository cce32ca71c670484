package rioja.cluster.upgrade;

import java.util.List;
import rioja.platform.BoardName;

/**
 * What boards run.
 *
 * @param silent those that did not answer
 */
public record Inventory(List<Board> boards, List<BoardName> silent) {
  /** One board. */
  public record Board(
      BoardName board, ReleaseId release, List<String> features, List<Bundle> bundles) {}

  /** One of its bundles. */
  public record Bundle(String name, String version, boolean active, String sha256) {}
}
