package rioja.fabric.region;

import rioja.fabric.PortRef;

/**
 * A turn through a whole chassis: packets that came in at one bridge port may wait, directly or
 * behind other packets, for the fibre at another.
 */
public record Transit(PortRef in, PortRef out) {
  /**
   * Stands for all fibres to earlier regions. No chain of transits may lead from it back to it, so
   * no cycle can pass through several regions: the latest of them would need one.
   */
  public static final PortRef ABOVE = PortRef.parse("outside/above:0");
}
