package rioja.fabric.routing;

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
}
