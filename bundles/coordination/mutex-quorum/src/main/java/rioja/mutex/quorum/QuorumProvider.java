package rioja.mutex.quorum;

import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.region.RegionName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;
import rioja.coordination.provider.QuorumGenerator;

/** The provider {@code quorum}. */
@Component
public final class QuorumProvider implements MutexProvider {
  private final QuorumGenerator generator;

  @Activate
  public QuorumProvider(@Reference QuorumGenerator generator) {
    this.generator = generator;
  }

  @Override
  public ProviderName name() {
    return new ProviderName("quorum");
  }

  @Override
  public Mutex<?> start(Circle circle) {
    List<RegionName> ring = circle.ring();
    int place = ring.indexOf(circle.self());
    return new QuorumMutex(
        circle,
        generator.base(ring.size()).stream()
            .map(step -> ring.get((place + step) % ring.size()))
            .toList());
  }
}
