package rioja.mutex.token;

import org.osgi.service.component.annotations.Component;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;

/** The provider {@code token}. */
@Component
public final class TokenProvider implements MutexProvider {
  @Override
  public ProviderName name() {
    return new ProviderName("token");
  }

  @Override
  public Mutex<?> start(Circle circle) {
    return new TokenMutex(circle);
  }
}
