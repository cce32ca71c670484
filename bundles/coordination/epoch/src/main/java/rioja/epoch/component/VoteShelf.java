package rioja.epoch.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.epoch.Vote;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.Subscription;

/**
 * Keeps the region's vote in its etcd, and a copy on each board in case etcd is emptied or
 * restored.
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
  public Optional<Vote> load(RegionName region) {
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
    return copy()
        .filter(
            copy -> stored.map(other -> outranks(copy, other)).orElse(copy.region().equals(region)))
        .or(() -> stored);
  }

  /** Refuses unless the fence holds. */
  public void save(Vote vote, Guard fence) {
    if (!store.commit(
        new Transaction(List.of(fence), List.of(new Write.Put(key, format.write(vote)))))) {
      throw new RefusedException(Reason.NOT_PRIMARY, "this board is no longer the active CNMS");
    }
    keepCopy(vote);
  }

  /** Copies what other boards save, since any of them may be the next CNMS once etcd is empty. */
  public Subscription follow() {
    CompletableFuture<Mirror> mirror = new CompletableFuture<>();
    mirror.complete(store.follow(key, () -> copyFrom(mirror.join())));
    return mirror.join();
  }

  private void copyFrom(Mirror mirror) {
    try {
      mirror
          .current()
          .get(key)
          .flatMap(found -> format.read(found.value(), Vote.class))
          .ifPresent(this::keepCopy);
    } catch (StoreException away) {
      LOG.debug("The vote is copied once etcd answers", away);
    }
  }

  private synchronized void keepCopy(Vote vote) {
    try {
      if (copy().filter(copy -> outranks(copy, vote)).isEmpty()) {
        board.save(FILE, format.write(vote).getBytes(UTF_8));
      }
    } catch (UncheckedIOException e) {
      LOG.warn("The vote is in etcd, but has no copy on this board: {}", e.getMessage());
    }
  }

  private Optional<Vote> copy() {
    return board.load(FILE).flatMap(bytes -> format.read(new String(bytes, UTF_8), Vote.class));
  }

  /** A spare board may bring a copy from another region. */
  private static boolean outranks(Vote copy, Vote stored) {
    return copy.region().equals(stored.region()) && copy.isLaterThan(stored);
  }
}
