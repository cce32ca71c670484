package rioja.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.BoardName;
import rioja.platform.Subscription;

/**
 * Publishes this board's address and learns the others'. It forgets none when its key runs out,
 * since a board that has lost etcd can still be called.
 */
final class Directory {
  static final String PREFIX = "/rioja/peers/";

  private static final Logger LOG = LoggerFactory.getLogger(Directory.class);
  private static final int FORMAT = 1;
  private static final Duration TTL = Duration.ofSeconds(5);

  record Listing(int format, @Nullable Address address) {}

  /**
   * Where a board is.
   *
   * @param since the revision of its listing, which is another once the board has started again
   */
  record Presence(Address address, long since) {}

  private final String key;
  private final String listing;
  private final Threads threads;
  private final Map<BoardName, Presence> known = new ConcurrentHashMap<>();

  Directory(BoardName board, Address own, Threads threads) {
    key = PREFIX + board;
    listing = new String(Wire.encode(new Listing(FORMAT, own)), UTF_8);
    this.threads = threads;
  }

  Optional<Presence> find(BoardName board) {
    return Optional.ofNullable(known.get(board));
  }

  /** Works through a store, until the result is closed. */
  Subscription use(Store store) {
    return new Session(store).open();
  }

  private void learn(KeyValue entry) {
    try {
      Listing found = Wire.decode(entry.value().getBytes(UTF_8), Listing.class);
      if (found.format() == FORMAT && found.address() != null) {
        known.put(
            new BoardName(entry.key().substring(PREFIX.length())),
            new Presence(found.address(), entry.modified()));
      }
    } catch (IllegalArgumentException damaged) {
      LOG.debug("{} cannot be read", entry.key(), damaged);
    }
  }

  private final class Session implements Subscription {
    private final Store store;
    private final AtomicBoolean due = new AtomicBoolean();
    private volatile @Nullable Mirror mirror;
    private volatile @Nullable Lease lease;
    private @Nullable LeaseId published;

    Session(Store store) {
      this.store = store;
    }

    Session open() {
      lease = store.lease(TTL, this::wake);
      mirror = store.follow(PREFIX, this::wake);
      wake();
      return this;
    }

    @Override
    public void close() {
      Optional.ofNullable(mirror).ifPresent(Mirror::close);
      Optional.ofNullable(lease).ifPresent(Lease::close);
      mirror = null;
    }

    private void wake() {
      if (!due.getAndSet(true)) {
        threads.workers.execute(this::sync);
      }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The retry reports to nobody.
    private synchronized void sync() {
      due.set(false);
      Mirror copy = mirror;
      try {
        if (copy != null) {
          Snapshot listed = copy.current();
          listed.entries().values().forEach(Directory.this::learn);
          Optional.ofNullable(lease).flatMap(Lease::id).ifPresent(id -> publish(listed, id));
        }
      } catch (StoreException away) {
        if (!due.getAndSet(true)) {
          Runnable again = () -> threads.workers.execute(this::sync);
          threads.calls.schedule(again, 1, TimeUnit.SECONDS);
        }
      }
    }

    /** Leaves another's value alone, so that two boards with one name do not fight for ever. */
    private void publish(Snapshot listed, LeaseId id) {
      if ((!id.equals(published) || listed.get(key).isEmpty())
          && store.commit(new Transaction(List.of(), List.of(new Write.Put(key, listing, id))))) {
        published = id;
      }
    }
  }
}
