package rioja.updater;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.cluster.records.Revision;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.Inventory;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Replacement;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** What one board's updater asks of another's. */
final class Calls {
  static final Method<Prepare, Prepared> PREPARE =
      new Method<>("upgrade.prepare/1", Prepare.class, Prepared.class);
  static final Method<Piece, Bytes> READ = new Method<>("upgrade.read/1", Piece.class, Bytes.class);
  static final Method<Nothing, Inventory.Board> LIST =
      new Method<>("upgrade.list/1", Nothing.class, Inventory.Board.class);
  static final Method<FeatureWish, Inventory.Board> FEATURE =
      new Method<>("upgrade.feature/1", FeatureWish.class, Inventory.Board.class);

  /**
   * Asks a new primary to show that it works. If it does not, it hands the role back, and takes its
   * fallback.
   */
  static final Method<Proof, Nothing> PROVE =
      new Method<>("upgrade.prove/1", Proof.class, Nothing.class);

  static final Method<Nothing, Standing> STANDING =
      new Method<>("upgrade.standing/1", Nothing.class, Standing.class);

  /** Whether a board is in service, and what it runs. */
  record Standing(
      BoardName board,
      Replacement.State state,
      String detail,
      ReleaseId release,
      @Nullable Revision site) {}

  /** Fetch this release from the caller unless you have it, and say what it would change. */
  record Prepare(String digest) {}

  /** A plan, with the formats of the two releases. */
  record Prepared(BoardPlan plan, List<String> features, Formats running, Formats next) {}

  record Piece(String digest, String path, long offset) {}

  /** Part of a file. It is empty at the end. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Bytes(byte[] content) {}

  record FeatureWish(String feature, boolean wanted) {}

  record Proof(long limitMillis, ReleaseId fallback) {}

  private Calls() {}

  /** Waits for a call. A refusal keeps its reason, and a silent board counts as unavailable. */
  static <T> T result(Future<T> call) {
    try {
      return call.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RefusedException refusal
          ? refusal
          : new RefusedException(
              RefusedException.Reason.UNAVAILABLE,
              String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoAnswerException("the updater is stopping");
    }
  }
}
