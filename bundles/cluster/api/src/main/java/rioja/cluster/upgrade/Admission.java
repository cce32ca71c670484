package rioja.cluster.upgrade;

import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/** Tells whether this board may take a role. A spare may not until it has caught up. */
@ProviderType
public interface Admission {
  enum Verdict {
    GRANTED,
    WITHHELD,
    /** The board has no record of who bears its name, so it should go on as it was. */
    UNKNOWN
  }

  /** Never waits. A board that was in service is so again at its next start, with no etcd. */
  Verdict verdict();

  /** Runs {@code listener} after each change. It must only hand work on. */
  Subscription onChange(Runnable listener);
}
