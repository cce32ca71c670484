package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Store;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.mutex.etcd.EtcdProvider;

/** The provider {@code etcd}, with two clients of one cluster. */
class EtcdMutexTest extends Rig {
  private static final LockName LOCK = new LockName("fibres");
  private static final String QUEUES = "/rioja/locks/queues/";

  private final List<String> entries = new ArrayList<>();
  private final List<Mutex<?>> mutexes = new ArrayList<>();
  private Store near;
  private Store far;

  @BeforeEach
  void connect() {
    startEtcd(1);
    near = store("near");
    far = store("far");
  }

  @Test
  void theOldestKeyEntersAndAWaiterWhoseKeyIsLostQueuesAgain() {
    Mutex<?> holder = ask("r2", 1, near);
    Mutex<?> early = ask("r1", 1, far);
    Mutex<?> late = ask("r0", 1, near);
    awaitEntries("r2 1");

    holder.leave(LOCK);
    awaitEntries("r2 1", "r1 2");
    operator.delete(QUEUES + LOCK + "/r0");
    early.leave(LOCK);
    awaitEntries("r2 1", "r1 2", "r0 3");

    late.leave(LOCK);
    late.tick();
    assertThat(operator.list(QUEUES)).containsOnlyKeys(QUEUES + LOCK);
  }

  @Test
  void aNewEpochEmptiesTheQueuesAndTheOldOneCanChangeNothing() {
    Mutex<?> old = ask("r0", 1, near);
    awaitEntries("r0 1");
    ask("r0", 2, far);
    awaitEntries("r0 1", "r0 1");
    long revision = operator.revision();

    old.leave(LOCK);
    old.ask(LOCK);
    old.tick();

    assertThat(operator.writtenAfter(revision, "/rioja/locks/")).isEmpty();
    assertThat(operator.list(QUEUES)).containsOnlyKeys(QUEUES + LOCK + "/r0");
    assertThat(entries).hasSize(2);
  }

  /** Returns once the region is in the queue. */
  private Mutex<?> ask(String region, long epoch, Store store) {
    Mutex<?> mutex =
        own(new EtcdProvider(store).start(new Seat(new RegionName(region), epoch, entries)));
    mutexes.add(mutex);
    mutex.ask(LOCK);
    eventually(
        () -> {
          mutex.tick();
          assertThat(operator.list(QUEUES)).containsKey(QUEUES + LOCK + "/" + region);
        });
    return mutex;
  }

  private void awaitEntries(String... expected) {
    eventually(
        () -> {
          mutexes.forEach(Mutex::tick);
          assertThat(entries).containsExactly(expected);
        });
  }

  private record Seat(RegionName self, long epoch, List<String> entries) implements Circle {
    @Override
    public List<RegionName> ring() {
      return List.of(self);
    }

    @Override
    public long nowMillis() {
      return 0;
    }

    @Override
    public void send(RegionName receiver, Record message) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void enter(LockName lock, long count) {
      entries.add(self + " " + count);
    }

    @Override
    public void wake() {}
  }
}
