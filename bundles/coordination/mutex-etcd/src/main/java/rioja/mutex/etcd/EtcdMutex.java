package rioja.mutex.etcd;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.peer.Nothing;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;

/**
 * Each region that wants a lock puts a key in its queue, and the oldest key has the lock. The keys
 * need no leases, since a new epoch empties the queues.
 */
final class EtcdMutex implements Mutex<Nothing> {
  private static final Logger LOG = LoggerFactory.getLogger(EtcdMutex.class);
  private static final RecordFormat FORMAT = new RecordFormat();
  private static final String PREFIX = "/rioja/locks/";
  private static final String EPOCH = PREFIX + "epoch";
  private static final String QUEUES = PREFIX + "queues/";

  private record Count(long count) {}

  private record Place(RegionName region) {}

  private final Store store;
  private final Circle circle;
  private final Mirror mirror;
  private final String epoch;
  private final Set<LockName> asked = new TreeSet<>();
  private final Map<LockName, Long> entered = new TreeMap<>();
  private final Map<LockName, Long> left = new TreeMap<>();
  private final Set<LockName> queued = new TreeSet<>();

  EtcdMutex(Store store, Circle circle) {
    this.store = store;
    this.circle = circle;
    epoch = FORMAT.write(new Count(circle.epoch()));
    mirror = store.follow(PREFIX, circle::wake);
  }

  @Override
  public Class<Nothing> messageType() {
    return Nothing.class;
  }

  @Override
  public void ask(LockName lock) {
    asked.add(lock);
    circle.wake();
  }

  @Override
  public void leave(LockName lock) {
    left.put(lock, requireNonNull(entered.remove(lock)));
    circle.wake();
  }

  @Override
  public void receive(RegionName sender, Nothing message) {
    throw new IllegalArgumentException("the etcd provider has no messages");
  }

  /** Every step can be repeated, so one that fails is simply taken again. */
  @Override
  public void tick() {
    if (asked.isEmpty() && left.isEmpty()) {
      return;
    }
    try {
      if (epochBegun()) {
        List.copyOf(left.keySet()).forEach(this::dequeue);
        List.copyOf(asked).forEach(this::advance);
      }
    } catch (StoreException away) {
      LOG.debug("The locks wait for etcd", away);
    }
  }

  @Override
  public void close() {
    mirror.close();
  }

  private boolean epochBegun() {
    Snapshot keys = mirror.current();
    long stored = count(keys, EPOCH);
    return stored == circle.epoch()
        || (stored < circle.epoch()
            && store.commit(
                new Transaction(
                    List.of(keys.unchanged(EPOCH)),
                    List.of(new Write.DeleteAll(QUEUES), new Write.Put(EPOCH, epoch)))));
  }

  private void advance(LockName lock) {
    if (!queued.contains(lock)) {
      commit(List.of(), new Write.Put(ownKey(lock), FORMAT.write(new Place(circle.self()))));
      queued.add(lock);
    }
    Snapshot keys = mirror.current();
    if (keys.get(ownKey(lock)).isEmpty()) {
      queued.remove(lock); // The write was refused, or etcd has been restored since.
    }
    boolean first =
        keys.under(queue(lock)).stream()
            .min(Comparator.comparingLong(KeyValue::created))
            .filter(key -> key.key().equals(ownKey(lock)))
            .isPresent();
    if (first && count(keys, EPOCH) == circle.epoch()) {
      long entry = count(keys, QUEUES + lock) + 1;
      asked.remove(lock);
      queued.remove(lock);
      entered.put(lock, entry);
      circle.enter(lock, entry);
    }
  }

  /** A guard that fails shows that an earlier attempt was made, or that the epoch is over. */
  private void dequeue(LockName lock) {
    long entries = requireNonNull(left.get(lock));
    commit(
        List.of(new Guard.Present(ownKey(lock))),
        new Write.Delete(ownKey(lock)),
        new Write.Put(QUEUES + lock, FORMAT.write(new Count(entries))));
    left.remove(lock);
  }

  private void commit(List<Guard> guards, Write... writes) {
    store.commit(
        new Transaction(
            Stream.concat(guards.stream(), Stream.of(new Guard.Holds(EPOCH, epoch))).toList(),
            List.of(writes)));
  }

  private long count(Snapshot keys, String key) {
    return keys.get(key)
        .flatMap(found -> FORMAT.read(found.value(), Count.class))
        .map(Count::count)
        .orElse(0L);
  }

  private String ownKey(LockName lock) {
    return queue(lock) + circle.self();
  }

  private static String queue(LockName lock) {
    return QUEUES + lock + "/";
  }
}
