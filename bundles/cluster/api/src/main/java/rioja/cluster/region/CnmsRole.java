package rioja.cluster.region;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.store.Guard;

/** Whether this board speaks for its region. */
@ProviderType
public interface CnmsRole {
  /**
   * The right to act for a region.
   *
   * @param fence holds until the term ends
   */
  record Voice(RegionName region, long term, Guard fence) {}

  /** Never waits. It is empty before another board can have the role, also after a pause. */
  Optional<Voice> voice();
}
