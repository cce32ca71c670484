package rioja.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.LockList;
import rioja.coordination.lock.LockName;

/** The locks of a region's federation. */
public final class LockClient {
  private final Courier courier;

  LockClient(Courier courier) {
    this.courier = courier;
  }

  public LockList list() {
    return courier.askCnms(Request.get("/locks"), Shape.one(LockList.class));
  }

  /**
   * Waits for a lock, across a failover of the CNMS. The time-out is a {@code timeout} problem.
   *
   * @param timeout null to wait for ever
   */
  public HeldLock acquire(LockName lock, String owner, @Nullable Duration timeout) {
    return acquire(lock, owner, timeout, new CompletableFuture<>());
  }

  /**
   * As {@link #acquire(LockName, String, Duration)}, but once {@code abandon} is done it withdraws
   * the claim and throws a {@link java.util.concurrent.CancellationException}.
   */
  public HeldLock acquire(
      LockName lock, String owner, @Nullable Duration timeout, CompletableFuture<?> abandon) {
    return new Claimant(courier, new Claim(ClaimId.random(), lock, owner), timeout, abandon)
        .await();
  }
}
