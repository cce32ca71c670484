package rioja.cluster.role;

import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/** A board's manager, as its role knows it. */
@ConsumerType
public interface Incumbent {
  /**
   * Prepares a switchover, so that the successor starts from all that was reported. It must only
   * hand work on.
   *
   * @param decided completes once the tenure has ended or the switchover is refused; the manager
   *     begins nothing until then
   * @return completes once the manager's last view is stored
   */
  CompletableFuture<Void> windUp(CompletableFuture<?> decided);
}
