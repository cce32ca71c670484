package rioja.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.store.Health;
import rioja.cluster.store.StoreException;

/**
 * Stays connected to one member that serves. At the first sign of trouble it drops the client and
 * tries the next member with a new one, so that no watch outlives a break and gRPC's back-off,
 * which grows to two minutes, never applies.
 */
final class Connection {
  /** Work that needs the keeper thread. */
  interface Chore {
    /** Runs a few times a second while connected. */
    default void tend(Member member) {}

    /** Runs after each successful probe, and when the store becomes unreachable. */
    default void probed() {}
  }

  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final long PATIENCE = SECONDS.toNanos(8);
  private static final long PROBE_INTERVAL = SECONDS.toNanos(1);
  private static final long TICK = MILLISECONDS.toNanos(200);

  /** Long enough for etcd to elect a leader. */
  private static final long GRACE = SECONDS.toNanos(3);

  private final StoreSettings settings;
  private final String probeKey;
  private final StoreThreads threads;
  private final List<Chore> chores = new CopyOnWriteArrayList<>();
  private final Random jitter = new Random();

  // The keeper thread's own.
  private int nextEndpoint;
  private int failedAttempts;
  private long failingSince;
  private long probeDue;

  // Guarded by this.
  private @Nullable Member member;
  private Health.State state = Health.State.CONNECTING;
  private String problem = "still connecting";
  private boolean closed;

  Connection(StoreSettings settings, String probeKey, StoreThreads threads) {
    this.settings = settings;
    this.probeKey = probeKey;
    this.threads = threads;
  }

  synchronized Health health() {
    return new Health(settings.endpoints().stream().map(URI::toString).toList(), state, problem);
  }

  synchronized void add(Chore chore) {
    chores.add(chore);
    notifyAll();
  }

  void remove(Chore chore) {
    chores.remove(chore);
  }

  /** The time, on the monotonic clock, after which a call that starts now tries no more. */
  static long deadline() {
    return System.nanoTime() + PATIENCE;
  }

  <T> T retrying(Function<Member, T> work) {
    return retrying(deadline(), work);
  }

  /** Does work that is safe to repeat, on one member after another. */
  <T> T retrying(long deadline, Function<Member, T> work) {
    while (true) {
      Member serving = await(deadline);
      try {
        return work.apply(serving);
      } catch (Failure failure) {
        if (!failure.is(Failure.Kind.LINK)) {
          throw failure;
        }
        drop(serving, failure);
      }
    }
  }

  synchronized void close() {
    closed = true;
    if (member != null) {
      member.close();
      member = null;
    }
    state = Health.State.UNREACHABLE;
    problem = "the store is stopping";
    notifyAll();
  }

  /** The keeper thread's loop. */
  void keep() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        Member serving = serving();
        if (serving == null) {
          connect();
        } else {
          tend(serving);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void connect() throws InterruptedException {
    URI endpoint = settings.endpoints().get(nextEndpoint);
    nextEndpoint = (nextEndpoint + 1) % settings.endpoints().size();
    Member candidate = null;
    try {
      candidate = new Member(endpoint, settings, threads);
      candidate.get(probeKey);
      failedAttempts = 0;
      adopt(candidate, endpoint);
      probed();
    } catch (RuntimeException e) {
      if (candidate != null) {
        candidate.close();
      }
      failed(e);
    }
  }

  private void failed(RuntimeException cause) throws InterruptedException {
    if (failedAttempts++ == 0) {
      failingSince = System.nanoTime();
    }
    boolean roundEnded = failedAttempts % settings.endpoints().size() == 0;
    boolean hopeless = roundEnded && System.nanoTime() - failingSince >= GRACE;
    if (report(cause, hopeless)) {
      chores.forEach(Chore::probed);
    }
    if (roundEnded) {
      NANOSECONDS.sleep(TICK + jitter.nextLong(hopeless ? 4 * TICK : TICK));
    }
  }

  private void tend(Member serving) throws InterruptedException {
    try {
      for (Chore chore : chores) {
        chore.tend(serving);
      }
      if (System.nanoTime() - probeDue >= 0) {
        // Only a member in touch with a majority answers a read, so this finds a quiet watch too.
        serving.get(probeKey);
        probed();
      }
      rest();
    } catch (RuntimeException e) {
      drop(serving, e);
    }
  }

  private void probed() {
    probeDue = System.nanoTime() + PROBE_INTERVAL;
    chores.forEach(Chore::probed);
  }

  private synchronized void rest() throws InterruptedException {
    if (member != null) {
      NANOSECONDS.timedWait(this, TICK);
    }
  }

  private synchronized @Nullable Member serving() {
    return member;
  }

  private synchronized void adopt(Member candidate, URI endpoint) {
    if (closed) {
      throw new StoreException(problem);
    }
    LOG.info("Connected to etcd at {}", endpoint);
    member = candidate;
    state = Health.State.CONNECTED;
    problem = "";
    notifyAll();
  }

  private synchronized void drop(Member failed, RuntimeException cause) {
    if (failed.equals(member)) {
      failed.close();
      member = null;
      state = Health.State.CONNECTING;
      problem = String.valueOf(cause.getMessage());
      notifyAll();
    }
  }

  /** Returns whether the store has just become unreachable. */
  private synchronized boolean report(RuntimeException cause, boolean hopeless) {
    if (closed) {
      return false;
    }
    problem = String.valueOf(cause.getMessage());
    if (!hopeless || state == Health.State.UNREACHABLE) {
      return false;
    }
    LOG.warn("etcd is unreachable: {}", problem);
    state = Health.State.UNREACHABLE;
    notifyAll();
    return true;
  }

  private synchronized Member await(long deadline) {
    try {
      while (state != Health.State.UNREACHABLE && deadline - System.nanoTime() > 0) {
        if (member != null) {
          return member;
        }
        NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      throw Failure.interrupted();
    }
    throw new StoreException(
        "etcd does not answer (%s); start it, or correct the endpoints in rioja.store"
            .formatted(problem.isEmpty() ? "too slow" : problem));
  }
}
