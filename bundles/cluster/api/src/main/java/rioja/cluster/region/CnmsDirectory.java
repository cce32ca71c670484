package rioja.cluster.region;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Who manages the region, as etcd last showed it. A board needs no CNMS to know it. */
@ProviderType
public interface CnmsDirectory {
  /** The live instances, lowest rank first. Never waits for etcd. */
  List<CnmsInstance> instances();

  /** The instance with the lowest rank. */
  default Optional<CnmsInstance> active() {
    return instances().stream().findFirst();
  }
}
