package rioja.fabric.routing;

import java.util.Set;
import java.util.function.BiPredicate;
import rioja.fabric.DeviceId;

/**
 * A question for a routing engine.
 *
 * @param wanted whether the first ID must reach the second
 * @param permitted the turns from one trunk to the next that routes may take. They form no cycle,
 *     so neither do the routes. Entering from an endpoint or leaving for one is always permitted.
 */
public record RoutingRequest(
    Topology topology,
    BiPredicate<DeviceId, DeviceId> wanted,
    Set<Turn> permitted,
    RouteTables installed) {
  public static final BiPredicate<DeviceId, DeviceId> ALL_PAIRS = (from, to) -> true;

  public RoutingRequest {
    permitted = Set.copyOf(permitted);
  }
}
