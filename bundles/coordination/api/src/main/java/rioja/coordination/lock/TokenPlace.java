package rioja.coordination.lock;

import rioja.cluster.region.RegionName;

/** The region in which a lock's token is, whether or not the lock is held. */
public record TokenPlace(LockName lock, RegionName region) {}
