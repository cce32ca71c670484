package rioja.cluster.store;

/** One grant of a lease. The keys that are written under it vanish when it ends. */
public record LeaseId(long value) {}
