package rioja.coordination.provider;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;

/**
 * One region's part in the algorithm, for one epoch. It need not deal with failures: when a region
 * fails, all go on to a new epoch with a new mutex. One thread makes every call.
 *
 * @param <M> its messages, which travel as JSON
 */
@ConsumerType
public interface Mutex<M> extends AutoCloseable {
  Class<M> messageType();

  /** Is answered by {@link Circle#enter}, and not called again for this lock until it is left. */
  void ask(LockName lock);

  /** Follows each {@link Circle#enter}. */
  void leave(LockName lock);

  void receive(RegionName sender, M message);

  /**
   * Runs at least twice a second, and soon after {@link Circle#wake}, unless a region is silent.
   */
  default void tick() {}

  /** The locks whose token is in this region, if the algorithm has tokens. For display only. */
  default List<LockName> tokens() {
    return List.of();
  }

  @Override
  default void close() {}
}
