package rioja.coordination.federation;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Locks;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.platform.RefusedException;

/**
 * This region's place among those that share locks. A region begins as a federation of one. Each
 * change is a new epoch, needs a majority, and completes once it is decided. One that fails with
 * {@link RefusedException.Reason#UNAVAILABLE} may still take effect, and can safely be repeated.
 * Like {@link Locks}, it is served by the active CNMS.
 *
 * <p>Joining takes an admin's word on both sides: a member's {@link #card} goes to the newcomer's
 * {@link #expect}, whose answer goes to the member's {@link #admit}. Either refuses a newcomer
 * whose chassis has the name, the number or an ID of a member's.
 */
@ProviderType
public interface Federation {
  int MOST_MEMBERS = 64;

  CompletableFuture<FederationState> state();

  CompletableFuture<Card> card();

  /** Agrees to be admitted to the federation on this card, and answers with its own. */
  CompletableFuture<Card> expect(Card host);

  CompletableFuture<FederationState> admit(Card newcomer);

  /** The removed region refuses locks until it joins again or goes alone. */
  CompletableFuture<FederationState> remove(RegionName region);

  /**
   * Leaves a federation whose majority is out of reach, and becomes a federation of one. The others
   * are not asked, so if they do go on, a lock can be held here and there at once.
   */
  CompletableFuture<FederationState> goAlone();

  /** Exchanges the provider. Held locks stay held, and waiting claims go on waiting. */
  CompletableFuture<FederationState> use(ProviderName provider);

  /** Replaces the cost graph, which must name every member. */
  CompletableFuture<FederationState> setCosts(List<CostLink> links);
}
