package rioja.cluster.role;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/**
 * This board's part in its chassis. The role lives outside the manager's bundle, and outlasts it.
 */
@ProviderType
public interface ChassisRole {
  RoleState state();

  /** This board's right to manage the fabric, while it is primary. */
  Optional<Tenure> tenure();

  /** Runs {@code listener} after each change of state or tenure. It must only hand work on. */
  Subscription onChange(Runnable listener);

  /**
   * Says that this board has a manager, until the subscription is closed. A board that stays
   * without one raises an alarm, and gives way to a peer that has one.
   */
  Subscription enlistManager(Incumbent manager);

  /**
   * Whether the other controller is heard, and says that etcd does not answer it. It then learns of
   * no change to the site.
   */
  boolean peerLacksStore();

  /**
   * Hands the role to the standby, with no lockout. Completes once the other board is primary, and
   * fails with a {@link RefusedException} if this board is not primary or has no fit standby.
   */
  CompletableFuture<RoleState> switchover();

  /**
   * Tells the peer to expect no heartbeat for a while, before a bundle that they need is replaced.
   */
  void announcePause(Duration atMost);
}
