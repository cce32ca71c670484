package rioja.cluster.region;

import rioja.platform.BoardName;

/**
 * A board that stands ready to manage the region.
 *
 * @param rank the {@code n} of its key {@code /CNMS/<n>}
 * @param address the URL of its API
 */
public record CnmsInstance(long rank, BoardName board, String address) {}
