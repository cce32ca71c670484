package rioja.coordination.provider;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;

/** An epoch, as a {@link Mutex} sees it. No method calls the mutex back before it returns. */
@ProviderType
public interface Circle {
  long epoch();

  RegionName self();

  /** The regions that take part, in the order of the ring. It is the same for all of them. */
  List<RegionName> ring();

  /** A monotonic clock. */
  long nowMillis();

  /** Delivers once and in order while the epoch lasts. A region may send to itself. */
  void send(RegionName receiver, Record message);

  /**
   * Says that this region has the lock.
   *
   * @param count the number of this entry among the lock's entries in the epoch, from 1
   */
  void enter(LockName lock, long count);

  /** Brings the next tick forward. Any thread may call it. */
  void wake();
}
