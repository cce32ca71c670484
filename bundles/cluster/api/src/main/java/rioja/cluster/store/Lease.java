package rioja.cluster.store;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/** A lease that renews itself. Closing stops the renewal, and its keys then run out. */
@ProviderType
public interface Lease extends Subscription {
  /**
   * The grant in force. It is lost before the store could expire it, by this board's monotonic
   * clock, counted from when the last acknowledged renewal was sent. A lost grant never returns.
   *
   * <p>A holder can be paused right after asking, so its writes still need a guard on its key.
   */
  Optional<LeaseId> id();
}
