package rioja.coordination.lock;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.RefusedException;

/**
 * The locks of this region's federation, whichever provider is in force. Only the active CNMS
 * serves them: elsewhere the futures fail with {@link RefusedException.Reason#NOT_PRIMARY}. Claims
 * outlast a change of epoch or provider, but not the term of the CNMS that took them.
 *
 * <p>The futures complete on the service's own thread, which what depends on them must not block.
 */
@ProviderType
public interface Locks {
  /** The most claims that hold or wait in one region. */
  int MOST_CLAIMS = 1024;

  /**
   * Waits for a lock. Asking again with the same claim keeps its place and sets its time-out anew,
   * or renews it if it was granted meanwhile; the earlier future then fails as a conflict.
   * Cancelling the future withdraws the claim.
   *
   * <p>Fails with {@link RefusedException.Reason#CONFLICT} at the time-out, and with {@link
   * NoMajorityException} once this region is known to be cut off.
   */
  CompletableFuture<Hold> acquire(Claim claim, Duration timeout);

  /** Fails with {@link RefusedException.Reason#NOT_FOUND} if the hold has lapsed. */
  CompletableFuture<Hold> renew(ClaimId claim);

  /** Ends a claim that holds or waits, and says whether there was one. */
  CompletableFuture<Boolean> release(ClaimId claim);

  CompletableFuture<LockList> list();
}
