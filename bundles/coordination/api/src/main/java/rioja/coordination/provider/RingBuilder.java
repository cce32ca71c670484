package rioja.coordination.provider;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.region.RegionName;

/** Orders regions so that a request goes round them at the least cost. */
@ProviderType
public interface RingBuilder {
  /** Refuses a graph that is disconnected, has a cost out of range, or lacks one of the roots. */
  List<RegionName> order(List<RegionName> roots, List<CostLink> links);
}
