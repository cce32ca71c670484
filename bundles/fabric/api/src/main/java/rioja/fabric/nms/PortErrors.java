package rioja.fabric.nms;

import rioja.fabric.PortRef;

/**
 * How often each kind of trouble was found at a port. Switches latch errors as single bits, so a
 * burst between two looks counts once.
 */
public record PortErrors(
    PortRef port,
    long linkLosses,
    long resynchronisations,
    long inputErrors,
    long outputErrors,
    long retries,
    long drops) {}
