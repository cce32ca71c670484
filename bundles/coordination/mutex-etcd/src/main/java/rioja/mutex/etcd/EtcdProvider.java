package rioja.mutex.etcd;

import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.store.Store;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;

/** The provider {@code etcd}. */
@Component
public final class EtcdProvider implements MutexProvider {
  private final Store store;

  @Activate
  public EtcdProvider(@Reference Store store) {
    this.store = store;
  }

  @Override
  public ProviderName name() {
    return new ProviderName("etcd");
  }

  @Override
  public boolean spansClusters() {
    return false;
  }

  @Override
  public Mutex<?> start(Circle circle) {
    return new EtcdMutex(store, circle);
  }
}
