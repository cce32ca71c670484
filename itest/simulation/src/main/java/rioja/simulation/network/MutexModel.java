package rioja.simulation.network;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockList;
import rioja.coordination.lock.Locks;
import rioja.platform.RefusedException;
import rioja.simulation.Rig;

/** One lock for all regions, with growing fences and holds that lapse. */
final class MutexModel {
  private static final long VALID_MILLIS = 3000;

  private record Waiter(Claim claim, CompletableFuture<Hold> granted) {}

  private final Rig rig;
  private final Queue<Waiter> waiters = new ArrayDeque<>();
  private Optional<Hold> hold = Optional.empty();
  private long lapsesAtMillis;
  private long grants;
  private boolean available = true;

  MutexModel(Rig rig) {
    this.rig = rig;
  }

  long grants() {
    return grants;
  }

  void setAvailable(boolean now) {
    available = now;
    grantNext();
  }

  /** Passes the lock on, and its holder is not told. */
  void lapse() {
    hold = Optional.empty();
    grantNext();
  }

  /** As a process sees it, which must be alive to do anything. */
  Locks of(Strands process) {
    return new Locks() {
      @Override
      public CompletableFuture<Hold> acquire(Claim claim, Duration timeout) {
        process.requireAlive();
        return enqueue(claim, timeout);
      }

      @Override
      public CompletableFuture<Hold> renew(ClaimId claim) {
        process.requireAlive();
        if (!isHeldBy(claim)) {
          return CompletableFuture.failedFuture(
              new RefusedException(RefusedException.Reason.NOT_FOUND, "the hold has lapsed"));
        }
        extend();
        return CompletableFuture.completedFuture(hold.orElseThrow());
      }

      @Override
      public CompletableFuture<Boolean> release(ClaimId claim) {
        process.requireAlive();
        boolean held = isHeldBy(claim);
        if (held) {
          lapse();
        }
        return CompletableFuture.completedFuture(held);
      }

      @Override
      public CompletableFuture<LockList> list() {
        throw new UnsupportedOperationException();
      }
    };
  }

  private CompletableFuture<Hold> enqueue(Claim claim, Duration timeout) {
    Waiter waiter = new Waiter(claim, new CompletableFuture<>());
    waiters.add(waiter);
    rig.after(1, this::grantNext);
    rig.after(
        timeout.toMillis(),
        () -> {
          waiters.remove(waiter);
          waiter
              .granted()
              .completeExceptionally(
                  new RefusedException(
                      RefusedException.Reason.CONFLICT, "the mutex was not granted in time"));
        });
    return waiter.granted();
  }

  private boolean isHeldBy(ClaimId claim) {
    return hold.filter(each -> each.claim().id().equals(claim)).isPresent();
  }

  private void grantNext() {
    if (available && hold.isEmpty() && !waiters.isEmpty()) {
      Waiter next = waiters.remove();
      hold = Optional.of(new Hold(next.claim(), Fence.of(1, ++grants), VALID_MILLIS));
      extend();
      next.granted().complete(hold.orElseThrow());
    }
  }

  private void extend() {
    lapsesAtMillis = rig.nowMillis() + VALID_MILLIS;
    rig.after(
        VALID_MILLIS,
        () -> {
          if (rig.nowMillis() >= lapsesAtMillis) {
            lapse();
          }
        });
  }
}
