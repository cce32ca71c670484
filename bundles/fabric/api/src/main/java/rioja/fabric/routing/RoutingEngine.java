package rioja.fabric.routing;

import java.util.Map;
import rioja.fabric.ChassisName;

/** Plans route tables. An engine does no I/O, and gives the same answer to the same request. */
public interface RoutingEngine {
  /** The name by which a setting or {@code rioja plan --engine} chooses it. */
  String name();

  /**
   * Plans tables that use only the permitted turns and fit the switches' shapes. Every installed
   * route that still works under those turns is kept, unless a pair that has no route needs its
   * entry. A pair that cannot be routed is left out; no entry leads into a dead end.
   */
  RouteTables route(RoutingRequest request);

  /**
   * Plans the routes of every chassis in a region.
   *
   * <p><b>Safe.</b> The plan's dependency graph has no cycle. It holds each turn that local entries
   * make, a turn from each fibre to each local exit of its switch, and each remote entry whose
   * ingress is a trunk or a fibre.
   *
   * <p><b>Complete.</b> Every endpoint reaches every chassis that fibres connect it to, on any
   * topology whose chassis are each connected inside and whose switches can hold the IDs. Local
   * tables lead from every switch that has an endpoint or a fibre to every ID, and from all
   * switches to the management IDs. No entry leads into a dead end or back out of its own port.
   *
   * <p><b>Stable.</b> The installed tables may be partial or empty. A route in them that still
   * works, local or remote, moves only if it shares an entry with a broken one, or if the turns
   * must change to join some pair. New routes are short by link weight.
   *
   * <p><b>Frozen</b> members get their tables back unchanged, and routes from, to and through them
   * exist only as far as those tables allow.
   *
   * <p><b>Spares.</b> Each fibre's ingress port also gets a route to every chassis that it can
   * safely reach without passing a switch twice, so that the neighbour can repair by itself. A
   * later plan may drop a spare in favour of a flow.
   *
   * @throws IllegalArgumentException if a fibre ends on a flat or unlisted switch, or the switches
   *     of a chassis that is not frozen cannot route to its own IDs
   */
  Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request);
}
