package rioja.fabric.mport;

/**
 * How long a transfer took, up to its acknowledgement.
 *
 * @param modelled whether the time comes from a model of the links, and not from a clock
 */
public record TransferTime(long nanos, boolean modelled) {}
