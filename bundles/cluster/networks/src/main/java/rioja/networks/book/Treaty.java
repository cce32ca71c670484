package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.List;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;

/**
 * What the regions of a network agreed under the mutex.
 *
 * @param regions the coordinator first
 * @param passages those of this region
 */
public record Treaty(Fence fence, List<RegionName> regions, List<Passage> passages) {
  public Treaty {
    requireNonNull(fence);
    regions = List.copyOf(regions);
    passages = List.copyOf(passages);
  }
}
