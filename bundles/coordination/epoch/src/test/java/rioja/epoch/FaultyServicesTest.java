package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.epoch.LocksTest.claim;

import com.fasterxml.jackson.databind.node.TextNode;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.Hold;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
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

  @Test
  void aProviderWhoseClassesHaveGoneIsSpent() {
    Turns turns = new Turns();
    turns.start(stub(MutexProvider.class, () -> stub(Mutex.class, FaultyServicesTest::gone)), null);

    turns.deliver(new RegionName("r1"), new TextNode(""));

    assertThat(turns.spent()).isTrue();
  }

  @Test
  void aRingBuilderThatFailsLeavesTheRingInTheOrderOfNames() {
    World world = priced();
    Hold held = world.await(world.region(0).acquire(claim("a", "x"), PATIENT));

    world.region(0).ringBuilder = (roots, links) -> gone();
    world.pass(Timing.STEP * 2);

    assertThat(world.region(0).state().epoch()).isGreaterThan(held.fence().epoch());
    assertThat(world.region(0).state().ring()).hasToString("[r0, r1]");
    assertThat(world.await(world.region(0).renew(held.claim())).fence()).isEqualTo(held.fence());
  }

  @Test
  void aRingBuilderMayTakeLongerThanABallotWaits() {
    World world = priced();
    for (Region region : world.regions) {
      region.ringBuilder =
          (roots, links) -> {
            region.spend(Timing.BALLOT + 1);
            return roots;
          };
    }

    world.await(world.region(0).use("quorum"));

    assertThat(world.region(0).state().provider()).hasToString("quorum");
  }

  private static World priced() {
    World world = World.settled(2);
    List<CostLink> links = List.of(new CostLink("r0", "r1", 1));
    world.await(world.region(0).call(core -> core.secretary().setCosts(links)));
    world.pass(Timing.STEP);
    return world;
  }

  private static <T> T gone() {
    throw new NoClassDefFoundError("the bundle was replaced");
  }

  /** Gives the same answer to every call. */
  private static <T> T stub(Class<T> type, Supplier<Object> answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> answer.get()));
  }
}
