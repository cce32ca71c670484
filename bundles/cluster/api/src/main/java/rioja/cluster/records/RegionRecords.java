package rioja.cluster.records;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.store.StoreException;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.platform.Subscription;

/** What a CNMS needs of the records. Nothing is held for a board that does not ask. */
@ProviderType
public interface RegionRecords {
  /** The URL at which others reach this board's API. */
  String address();

  /**
   * Follows the view of any chassis. Never waits.
   *
   * @param listener runs whenever the feed may have something new to say
   */
  ViewFeed follow(ChassisName chassis, Runnable listener);

  /** One chassis's stored views, for one thread. Both reads may throw {@link StoreException}. */
  interface ViewFeed extends Subscription {
    /** The last whole view that has arrived. It is the same object while nothing changes. */
    Optional<ChassisView> latest();

    /** Like {@link #latest}, but no older than what etcd holds now. */
    Optional<ChassisView> fresh();
  }
}
