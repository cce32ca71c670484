package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.epoch.LocksTest.claim;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.Hold;
import rioja.mutex.etcd.EtcdProvider;

/** What other bundles do wrong may cost an epoch, but no guarantee and no held lock. */
class FaultyServicesTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  @Test
  void noFencingNumberIsRepeatedWhenTheProviderLosesItsCount() {
    World world = World.apart(1, 1);
    Region region = world.region(0);
    MemoryStore store = new MemoryStore(world);
    region.providers = List.of(new EtcdProvider(store));
    Hold first = world.await(region.acquire(claim("a", "x"), PATIENT));
    world.await(region.release(first.claim()));
    world.pass(Timing.STEP);

    store.commit(new Transaction(List.of(), List.of(new Write.DeleteAll("/rioja/"))));

    assertThat(world.await(region.acquire(claim("a", "y"), PATIENT)).fence())
        .isGreaterThan(first.fence());
  }
}
