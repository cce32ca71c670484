package rioja.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import rioja.coordination.lock.Fence;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/**
 * A lock that is renewed in the background until it is closed or lost. Its holder starts to stop at
 * {@link #ending}, and must have stopped at {@link #ended}. Threads may share it.
 */
public final class HeldLock implements AutoCloseable {
  private static final Duration LONGEST_NOTICE = Duration.ofSeconds(1);
  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

  private final ClaimDesk desk;
  private final Fence fence;
  private final Duration notice;
  private final CompletableFuture<String> ending = new CompletableFuture<>();
  private final CompletableFuture<String> ended = new CompletableFuture<>();
  private Deadline end;
  private Deadline nextRenewal;
  private Duration interval;
  private String trouble;
  private boolean lost;
  private boolean closed;

  private HeldLock(ClaimDesk desk, Grant grant) {
    this.desk = desk;
    fence = grant.hold().fence();
    interval = interval(grant);
    notice = interval.compareTo(LONGEST_NOTICE) < 0 ? interval : LONGEST_NOTICE;
    end = grant.end();
    nextRenewal = grant.asked().plus(interval);
    trouble = silence();
  }

  static HeldLock keep(ClaimDesk desk, Grant grant) {
    HeldLock held = new HeldLock(desk, grant);
    Wire.CALLS.execute(held::watch);
    return held;
  }

  public Fence fence() {
    return fence;
  }

  /** Completes with the cause, up to a second before a hold that was not renewed runs out. */
  public CompletableFuture<String> ending() {
    return ending.copy();
  }

  /** Completes with the cause, once another may have the lock. */
  public CompletableFuture<String> ended() {
    return ended.copy();
  }

  /** Releases the lock. If its board cannot be told, the hold lapses within its validity. */
  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      notifyAll();
    }
    desk.release();
  }

  /** Keeps the time, and so leaves all that can hang to other threads. */
  private void watch() {
    try {
      if (renewUntilLost()) {
        String cause = trouble();
        Wire.CALLS.execute(() -> ending.complete(cause));
        end().sleep();
        ended.complete(cause);
      }
    } catch (InterruptedException e) {
      throw Deadline.interrupted();
    }
  }

  /** Gives false if the lock was closed first. */
  private synchronized boolean renewUntilLost() throws InterruptedException {
    while (!closed) {
      Deadline warning = end.plus(notice.negated());
      if (warning.passed()) {
        lost = true;
        return true;
      }
      if (nextRenewal.passed()) {
        nextRenewal = Deadline.in(interval);
        Wire.CALLS.execute(this::renew);
      }
      TimeUnit.NANOSECONDS.timedWait(this, warning.orSooner(nextRenewal).left().toNanos());
    }
    return false;
  }

  private void renew() {
    try {
      renewed(desk.renew());
    } catch (ProblemException e) {
      refused(e);
    }
  }

  private synchronized void renewed(Grant grant) {
    if (!lost) {
      // Answers may overtake one another, and each one's promise stands.
      end = end.orLater(grant.end());
      interval = interval(grant);
      nextRenewal = grant.asked().plus(interval);
      trouble = silence();
      notifyAll();
    }
  }

  private synchronized void refused(ProblemException refusal) {
    if (lost) {
      return;
    }
    trouble = refusal.problem().detail();
    if (refusal.problem().kind() == Kind.NOT_FOUND) {
      lost = true;
      end = end.orSooner(Deadline.in(notice));
    }
    nextRenewal = nextRenewal.orSooner(Deadline.in(SHORTEST_INTERVAL));
    notifyAll();
  }

  private synchronized Deadline end() {
    return end;
  }

  private synchronized String trouble() {
    return trouble;
  }

  private String silence() {
    return desk.board().api() + " did not renew it in time";
  }

  private static Duration interval(Grant grant) {
    Duration quarter = grant.validity().dividedBy(4);
    return quarter.compareTo(SHORTEST_INTERVAL) < 0 ? SHORTEST_INTERVAL : quarter;
  }
}
