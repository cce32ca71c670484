package rioja.store;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Lease;
import rioja.cluster.store.LeaseId;

/** A lease that the keeper thread renews. jetcd's own renewal reports loss late, by wall clock. */
final class RenewedLease implements Lease, Connection.Chore {
  private static final long MOST_JITTER_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Duration ttl;
  private final Connection connection;
  private final StoreThreads threads;
  private final Signal signal;
  private final Random jitter = new Random();

  private @Nullable LeaseId held;
  private long heldUntil;
  private Future<?> expiry = CompletableFuture.completedFuture(null);
  private long due = System.nanoTime();
  private boolean closed;

  RenewedLease(Duration ttl, Connection connection, StoreThreads threads, Signal signal) {
    if (ttl.toSeconds() < 2 || ttl.toNanosPart() != 0) {
      throw new IllegalArgumentException("a lease lasts whole seconds, at least 2, not " + ttl);
    }
    this.ttl = ttl;
    this.connection = connection;
    this.threads = threads;
    this.signal = signal;
  }

  @Override
  public synchronized Optional<LeaseId> id() {
    loseIfOverdue();
    return Optional.ofNullable(held);
  }

  @Override
  public void tend(Member member) {
    long sent = System.nanoTime();
    if (!isDue(sent)) {
      return;
    }
    LeaseId before = id().orElse(null);
    try {
      if (before == null) {
        acknowledged(null, member.grant(ttl), sent);
      } else {
        member.renew(before);
        acknowledged(before, before, sent);
      }
    } catch (Failure failure) {
      if (failure.is(Failure.Kind.LINK)) {
        throw failure;
      }
      lose();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    held = null;
    signal.close();
    connection.remove(this);
  }

  private synchronized boolean isDue(long now) {
    return now - due >= 0;
  }

  private synchronized void acknowledged(@Nullable LeaseId before, LeaseId lease, long sent) {
    loseIfOverdue();
    if (closed || !Objects.equals(before, held)) {
      return;
    }
    held = lease;
    // The twentieth is for clocks that run at different rates, and for the listener to act.
    heldUntil = sent + ttl.toNanos() - ttl.toNanos() / 20;
    due = sent + ttl.toNanos() / 6;
    expiry.cancel(false);
    expiry =
        threads
            .client()
            .schedule(this::loseIfOverdue, heldUntil - System.nanoTime(), TimeUnit.NANOSECONDS);
    if (before == null) {
      signal.raise();
    }
  }

  private synchronized void loseIfOverdue() {
    if (held != null && System.nanoTime() - heldUntil >= 0) {
      lose();
    }
  }

  private synchronized void lose() {
    // etcd can revoke every lease together, and their holders should not all come back together.
    due = System.nanoTime() + jitter.nextLong(MOST_JITTER_NANOS);
    if (held != null) {
      held = null;
      signal.raise();
    }
  }
}
