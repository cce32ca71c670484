package rioja.cluster.region;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.nms.ChassisView;
import rioja.platform.RefusedException;

/**
 * This board's CNMS. Its futures complete on the manager's thread. On an instance that is not the
 * active one they fail with {@link RefusedException.Reason#NOT_PRIMARY}. An endpoint is given by
 * its name, or by its ID in decimal or in hex with {@code 0x}.
 */
@ProviderType
public interface RegionManager {
  /**
   * Joins two endpoints in both directions, and completes once every chassis on the way has
   * confirmed it. If one of them does not answer, or there is a gap, this is refused and nothing
   * changes. A route that was stored comes into force even if this future is cancelled or fails.
   * Repeating the command is harmless. Under all pairs it is refused as a conflict.
   */
  CompletableFuture<RegionRoute> addRoute(String a, String b);

  /**
   * Withdraws a route, on the same terms as {@link #addRoute}.
   *
   * @return whether there was one
   */
  CompletableFuture<Boolean> removeRoute(String a, String b);

  /** The routes that were asked for. Under all pairs this is refused as a conflict. */
  CompletableFuture<List<RegionRoute>> routes();

  /**
   * Completes once the plan follows from all that etcd held at this call, and every chassis that
   * answers has confirmed its part. Has no deadline; cancelling withdraws the request.
   */
  CompletableFuture<RegionState> settle();

  /**
   * Reads every chassis's hardware, and compares it with the site and with what was asked for.
   *
   * @param patience how long a chassis may take before it is named as silent
   */
  CompletableFuture<CheckReport> check(Duration patience);

  CompletableFuture<RegionState> state();

  /** The view that each chassis last published, even one that has since fallen silent. */
  CompletableFuture<List<ChassisView>> views();
}
