package rioja.fabric.region;

import rioja.fabric.PortRef;

/**
 * A turn through a whole chassis: packets that came in at one bridge port may wait, directly or
 * behind other packets, for the fibre at another.
 */
public record Transit(PortRef in, PortRef out) {}
