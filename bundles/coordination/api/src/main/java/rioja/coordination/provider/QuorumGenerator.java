package rioja.coordination.provider;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Makes cyclic quorums. */
@ProviderType
public interface QuorumGenerator {
  /**
   * Member 0's quorum. Member <i>i</i> adds <i>i</i> to each number, modulo the members. Every
   * release gives the same base for the same number, since regions must agree on it.
   */
  List<Integer> base(int members);
}
