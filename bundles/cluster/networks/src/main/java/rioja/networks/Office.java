package rioja.networks;

import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.networks.plan.Atlas;

/**
 * A builder's powers at one moment: as a chassis's primary, or as the active CNMS.
 *
 * @param fence guards every write
 * @param region null for a primary
 */
public record Office(Guard fence, @Nullable RegionName region, Atlas atlas) {}
