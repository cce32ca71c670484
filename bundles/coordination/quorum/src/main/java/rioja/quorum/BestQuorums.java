package rioja.quorum;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import rioja.coordination.provider.QuorumGenerator;

/** Offers the smallest known quorums to the mutex. */
@Component
public final class BestQuorums implements QuorumGenerator {
  @Override
  public List<Integer> base(int members) {
    return Quorums.find(members, Algorithm.BEST).cover().base();
  }
}
