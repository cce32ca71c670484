package rioja.fabric.nms;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.PortRef;
import rioja.platform.RefusedException;

/** Finds out what is in a chassis for which this board has no template. */
@ProviderType
public interface ChassisSurveyor {
  /**
   * Walks the fabric with maintenance packets. It gives no ID and opens no port.
   *
   * @param bridges ports that lead to other chassis, and are not followed
   * @throws RefusedException if the chassis is in service, or cannot be walked
   */
  Discovery survey(Set<PortRef> bridges);
}
