package rioja.store;

import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.Subscription;

/**
 * A read, and a watch from the next revision. It never resumes a watch: after any break it reads
 * again, which also covers a compaction, a skipped backlog and a restored snapshot.
 */
final class WatchedMirror implements Mirror, Connection.Chore {
  /** How long to wait for the watch to bring this board's own write, before reading instead. */
  private static final long ECHO_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

  private final String prefix;
  private final Connection connection;
  private final Signal signal;
  private final Consumer<WatchedMirror> onClose;
  private final AtomicLong expected = new AtomicLong();
  private volatile @Nullable Feed feed;
  private volatile boolean closed;

  WatchedMirror(
      String prefix, Connection connection, Signal signal, Consumer<WatchedMirror> onClose) {
    this.prefix = prefix;
    this.connection = connection;
    this.signal = signal;
    this.onClose = onClose;
  }

  @Override
  public synchronized Snapshot current() {
    Feed live = feed;
    Snapshot fed = live == null ? null : live.reaching(expected.get());
    return fed != null ? fed : connection.retrying(this::reload);
  }

  /** Notes a transaction that was committed through this store. */
  void expect(Transaction transaction, long revision) {
    if (transaction.writes().stream().anyMatch(this::touches)) {
      expected.accumulateAndGet(revision, Math::max);
    }
  }

  @Override
  public void probed() {
    Feed live = feed;
    if (live == null || !live.isWhole()) {
      signal.raise();
    }
  }

  @Override
  public void close() {
    closed = true;
    signal.close();
    connection.remove(this);
    onClose.accept(this);
    endFeed();
  }

  private boolean touches(Write write) {
    return write.key().startsWith(prefix)
        || (write instanceof Write.DeleteAll && prefix.startsWith(write.key()));
  }

  private Snapshot reload(Member member) {
    endFeed();
    expected.set(0);
    Snapshot read = PagedReader.read(member, prefix, false);
    var next = new Feed(member, read);
    feed = next;
    try {
      next.watch = member.watch(prefix, read.revision() + 1, next);
    } catch (StoreException e) {
      next.broken();
      throw e;
    }
    if (closed) {
      endFeed();
    }
    // Whoever asked may not be the listener.
    signal.raise();
    return read;
  }

  private void endFeed() {
    Feed old = feed;
    if (old != null) {
      old.broken();
    }
  }

  /** What one watch has delivered. */
  private final class Feed implements Member.Observer {
    private final Member member;
    private final TreeMap<String, KeyValue> entries;
    private volatile Subscription watch = () -> {};
    private long revision;
    private long chars;
    private @Nullable Snapshot published;
    private boolean broken;

    Feed(Member member, Snapshot read) {
      this.member = member;
      entries = new TreeMap<>(read.entries());
      revision = read.revision();
      chars = entries.values().stream().mapToLong(PagedReader::size).sum();
      published = read;
    }

    @Override
    public synchronized void changed(List<KeyValue> changes) {
      if (broken) {
        watch.close();
        return;
      }
      for (KeyValue change : changes) {
        chars -= PagedReader.size(entries.remove(change.key()));
        if (change.created() != 0) {
          entries.put(change.key(), change);
          chars += PagedReader.size(change);
        }
        revision = change.modified();
        published = null;
      }
      if (chars > Store.MAX_READ_CHARS) {
        broken();
      }
      notifyAll();
      signal.raise();
    }

    @Override
    public void broken() {
      Subscription open;
      synchronized (this) {
        broken = true;
        open = watch;
        watch = () -> {};
        notifyAll();
      }
      open.close();
    }

    synchronized boolean isWhole() {
      return !broken && !member.isClosed();
    }

    /** The copy once it has reached a revision, or null if it is broken or too slow. */
    synchronized @Nullable Snapshot reaching(long wanted) {
      long deadline = System.nanoTime() + ECHO_NANOS;
      try {
        while (isWhole() && revision < wanted && deadline - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
      } catch (InterruptedException e) {
        throw Failure.interrupted();
      }
      if (!isWhole() || revision < wanted) {
        return null;
      }
      if (published == null) {
        published = new Snapshot(revision, entries);
      }
      return published;
    }
  }
}
