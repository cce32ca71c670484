package rioja.coordination.lock;

import java.util.List;
import rioja.cluster.region.RegionName;

/**
 * The claims of a federation, by lock, with each holder before those who wait.
 *
 * @param tokens empty unless the provider has tokens; one that is on its way is in no region
 * @param silent the regions that did not answer, and may have more
 */
public record LockList(List<ClaimState> claims, List<TokenPlace> tokens, List<RegionName> silent) {
  public LockList {
    claims = List.copyOf(claims);
    tokens = List.copyOf(tokens);
    silent = List.copyOf(silent);
  }
}
