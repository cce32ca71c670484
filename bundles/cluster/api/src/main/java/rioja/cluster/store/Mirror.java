package rioja.cluster.store;

import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/** A copy of a prefix that converges on a fresh read, through any break, compaction or restore. */
@ProviderType
public interface Mirror extends Subscription {
  /**
   * The prefix at one revision, which includes all that was committed through this store. It is the
   * same object while nothing changes. After a break this reads everything again, and after a
   * restore the revision may be lower than before.
   *
   * @throws StoreException if the copy is out of touch and the store does not answer
   */
  Snapshot current();
}
