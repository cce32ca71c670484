package rioja.cluster.network;

import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;

/**
 * One direction of a link.
 *
 * @param networks how many have a reservation on it
 */
public record LinkCapacity(
    PortRef from,
    PortRef to,
    LinkMode mode,
    Bandwidth total,
    Bandwidth reserved,
    Bandwidth free,
    int networks) {}
