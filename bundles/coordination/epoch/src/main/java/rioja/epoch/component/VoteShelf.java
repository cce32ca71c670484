package rioja.epoch.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.epoch.Vote;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Keeps the region's vote in its etcd, and a copy on the board in case etcd is emptied or restored.
 */
public final class VoteShelf {
  public static final String KEY = "/rioja/federation/vote";
  private static final Logger LOG = LoggerFactory.getLogger(VoteShelf.class);
  private static final String FILE = "vote.json";

  private final RecordFormat format = new RecordFormat();
  private final Store store;
  private final String key;
  private final Board board;

  public VoteShelf(Store store, String key, Board board) {
    this.store = store;
    this.key = key;
    this.board = board;
  }

  /** Refuses a record that it cannot read: starting afresh would grant locks that others hold. */
  Optional<Vote> load(RegionName region) {
    Optional<Vote> stored =
        store
            .get(key)
            .map(
                found ->
                    format
                        .read(found.value(), Vote.class)
                        .orElseThrow(
                            () ->
                                new RefusedException(
                                    Reason.UNAVAILABLE,
                                    "this board cannot read "
                                        + key
                                        + "; upgrade it, or delete the key and join again")));
    Optional<Vote> copy =
        board
            .load(FILE)
            .flatMap(bytes -> format.read(new String(bytes, UTF_8), Vote.class))
            .filter(each -> each.region().equals(stored.map(Vote::region).orElse(region)));
    return copy.filter(each -> stored.filter(other -> !each.isLaterThan(other)).isEmpty())
        .or(() -> stored);
  }

  void save(Vote vote, Guard fence) {
    String text = format.write(vote);
    if (!store.commit(new Transaction(List.of(fence), List.of(new Write.Put(key, text))))) {
      throw new RefusedException(Reason.NOT_PRIMARY, "this board is no longer the active CNMS");
    }
    try {
      board.save(FILE, text.getBytes(UTF_8));
    } catch (UncheckedIOException e) {
      LOG.warn("The vote is in etcd, but has no copy on this board: {}", e.getMessage());
    }
  }
}
