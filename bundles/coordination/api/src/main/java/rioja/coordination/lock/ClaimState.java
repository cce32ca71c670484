package rioja.coordination.lock;

import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;

/**
 * A claim that holds its lock or waits for it.
 *
 * @param fence null while it waits
 * @param forMillis for how long it has held or waited
 */
public record ClaimState(
    LockName lock, RegionName region, String owner, @Nullable Fence fence, long forMillis) {}
