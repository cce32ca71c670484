package rioja.coordination.lock;

import java.util.List;
import rioja.cluster.region.RegionName;

/**
 * The claims of a federation, by lock, with each holder before those who wait.
 *
 * @param silent the regions that did not answer, and may have more
 */
public record LockList(List<ClaimState> claims, List<RegionName> silent) {
  public LockList {
    claims = List.copyOf(claims);
    silent = List.copyOf(silent);
  }
}
