package rioja.networks.federation;

import java.time.Duration;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;
import rioja.coordination.lock.Locks;
import rioja.fabric.network.NetworkName;
import rioja.networks.Surroundings;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The mutex under which networks across regions change, held by one thread. */
final class Turnstile implements AutoCloseable {
  private static final LockName LOCK = new LockName("rioja.networks");
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long RENEWAL_MILLIS = 500;

  private final Surroundings surroundings;
  private final Locks locks;
  private final Hold hold;
  private long renewedMillis;

  Turnstile(Surroundings surroundings, NetworkName name) {
    this.surroundings = surroundings;
    locks = surroundings.locks();
    Claim claim =
        new Claim(ClaimId.random(), LOCK, surroundings.board() + ", for the network " + name);
    try {
      hold = surroundings.await(locks.acquire(claim, PATIENCE));
    } catch (RefusedException refusal) {
      throw new RefusedException(
          refusal.reason() == Reason.NOT_PRIMARY ? Reason.NOT_PRIMARY : Reason.UNAVAILABLE,
          String.valueOf(refusal.getMessage()));
    }
    renewedMillis = surroundings.nowMillis();
  }

  Fence fence() {
    return hold.fence();
  }

  /** A lapsed hold need not end the work: the fencing number stops it if another has begun. */
  void keep() {
    if (surroundings.nowMillis() - renewedMillis >= RENEWAL_MILLIS) {
      renewedMillis = surroundings.nowMillis();
      surroundings.await(locks.renew(hold.claim().id()).exceptionally(lapsed -> hold));
    }
  }

  @Override
  public void close() {
    surroundings.await(locks.release(hold.claim().id()).exceptionally(gone -> false));
  }
}
