package rioja.coordination.provider;

import org.osgi.annotation.versioning.ConsumerType;

/** One algorithm for mutual exclusion, offered as a service. */
@ConsumerType
public interface MutexProvider {
  ProviderName name();

  /** Whether it works between regions that share no etcd. */
  default boolean spansClusters() {
    return true;
  }

  /** Begins an epoch, in which no lock is held or asked for yet. */
  Mutex<?> start(Circle circle);
}
