package rioja.cluster.store;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.platform.Subscription;

/** A thread that does some work whenever a prefix changes, and at least once a second. */
public final class Follower implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);

  /** One round of work. If it fails, it is tried again. */
  @FunctionalInterface
  public interface Round {
    void run(Mirror prefix) throws InterruptedException;
  }

  private final Semaphore wakeUps = new Semaphore(0);
  private final Mirror mirror;
  private final Thread thread;
  private volatile boolean closed;
  private String lastFailure = "";

  public Follower(String name, Store store, String prefix, Round round) {
    mirror = store.follow(prefix, wakeUps::release);
    thread = new Thread(() -> run(round), name);
  }

  public void start() {
    thread.start();
  }

  /** Brings the next round forward. */
  public void wake() {
    wakeUps.release();
  }

  /** Interrupts the round under way, and waits for it. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    mirror.close();
  }

  private void run(Round round) {
    try {
      while (!closed) {
        attempt(round);
        if (wakeUps.tryAcquire(1, TimeUnit.SECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt(Round round) throws InterruptedException {
    try {
      round.run(mirror);
    } catch (StoreException away) {
      LOG.debug("{} waits for etcd", thread.getName(), away);
    } catch (RuntimeException | Error failure) {
      if (!closed && !failure.toString().equals(lastFailure)) {
        lastFailure = failure.toString();
        LOG.error("{} failed, and tries again", thread.getName(), failure);
      }
    }
  }
}
