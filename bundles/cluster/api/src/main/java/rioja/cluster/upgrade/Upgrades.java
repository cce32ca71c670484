package rioja.cluster.upgrade;

import java.io.InputStream;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.BoardName;

/**
 * Upgrades the region from this board. Calls wait, and throw a {@link RefusedException} to decline.
 */
@ProviderType
public interface Upgrades {
  /** The largest archive, packed or unpacked. */
  int MAX_BYTES = 128 * 1024 * 1024;

  /** Verifies a signed archive, and keeps it on this board. */
  ReleaseId store(InputStream archive);

  /** Has each board fetch and verify a stored release, and say what it would do. */
  List<BoardPlan> plan(String digest, List<BoardName> boards);

  /** Plans, and starts a rollout. On return every board has the release, and etcd the rollout. */
  Rollout apply(String digest, List<BoardName> boards, UpgradeOptions options);

  UpgradeStatus status();

  Rollout pause();

  /** Goes on after a pause, or tries the boards that failed again. */
  Rollout resume();

  Rollout abort();

  /** Starts a rollout that takes each board back to what it ran before the last one. */
  Rollout undo();

  Inventory inventory(List<BoardName> boards);

  /** Returns once the board has committed the change, and refuses if it took it back. */
  Inventory.Board setFeature(BoardName board, String feature, boolean wanted);
}
