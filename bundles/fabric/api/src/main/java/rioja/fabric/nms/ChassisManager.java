package rioja.fabric.nms;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.region.RouteTask;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;

/**
 * The manager of this board's chassis. Its futures complete on the manager's thread and have no
 * deadline of their own; cancelling one withdraws the request. On a board that is not primary they
 * fail with {@link RefusedException.Reason#NOT_PRIMARY}.
 */
@ProviderType
public interface ChassisManager {
  /** What the primary last saw. On a standby this is the copy that it follows. */
  Optional<ChassisView> view();

  /**
   * Why the primary can change nothing in the fabric just now, if it cannot. Its view is then old.
   */
  Optional<String> stall();

  /**
   * Completes once a sweep and an audit, both begun after this call, have found nothing to change
   * and the latest site revision is in force.
   */
  CompletableFuture<ChassisView> settle();

  /**
   * Follows a packet from one endpoint to another, reading each switch's table on the way.
   *
   * @param from an endpoint's name, or its ID in decimal or in hex with {@code 0x}
   */
  CompletableFuture<RouteTrace> trace(String from, String to);

  /** Follows a packet for any ID of the site from an ingress port to the edge of the chassis. */
  CompletableFuture<Leg> follow(PortRef ingress, DeviceId id);

  /** Reads the tables and the endpoints' IDs from the hardware. */
  CompletableFuture<Reading> read();

  /**
   * Puts a charter in force, and completes once the tables keep to it, withdrawn routes have
   * drained and etcd holds the view. Repeating a task is harmless. One with an earlier version than
   * the charter in force is refused as a conflict.
   */
  CompletableFuture<ChassisView> accept(RouteTask task);

  /** Completes once the switches hold what they can of the overlay that is in force now. */
  CompletableFuture<Void> overlaid();

  /** What putting this site in force would change. Changes nothing itself. */
  CompletableFuture<Impact> impact(Site proposed);

  /** The errors counted at each switch port since this board became primary. */
  CompletableFuture<List<PortErrors>> errors();

  /** Ends a port's quarantine, if it has one, and forgets its past flaps. */
  CompletableFuture<Void> release(PortRef port);

  /** The remote maintenance transactions that this manager has sent since it started. */
  Transactions transactions();
}
