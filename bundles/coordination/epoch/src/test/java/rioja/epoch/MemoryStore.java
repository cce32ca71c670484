package rioja.epoch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Health;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;

/**
 * As much of etcd as the provider uses. While messages are lost, so are its requests and replies.
 */
final class MemoryStore implements Store {
  private final World world;
  private final NavigableMap<String, KeyValue> keys = new TreeMap<>();
  private final List<Runnable> listeners = new ArrayList<>();
  private long revision;

  MemoryStore(World world) {
    this.world = world;
  }

  @Override
  public boolean commit(Transaction transaction) {
    perhapsFail();
    boolean holds = transaction.guards().stream().allMatch(this::holds);
    if (holds) {
      revision++;
      transaction.writes().forEach(this::apply);
      listeners.forEach(Runnable::run);
    }
    perhapsFail();
    return holds;
  }

  @Override
  public Mirror follow(String prefix, Runnable listener) {
    listeners.add(listener);
    return new Mirror() {
      @Override
      public Snapshot current() {
        perhapsFail();
        return new Snapshot(revision, keys);
      }

      @Override
      public void close() {
        listeners.remove(listener);
      }
    };
  }

  private void perhapsFail() {
    if (world.random.nextDouble() < world.loss) {
      throw new StoreException("no answer");
    }
  }

  private boolean holds(Guard guard) {
    KeyValue key = keys.get(guard.key());
    if (guard instanceof Guard.Modified modified) {
      return modified.revision() == (key == null ? 0 : key.modified());
    }
    return key != null
        && (guard instanceof Guard.Present || ((Guard.Holds) guard).value().equals(key.value()));
  }

  private void apply(Write write) {
    if (write instanceof Write.Put put) {
      long created = keys.containsKey(put.key()) ? keys.get(put.key()).created() : revision;
      keys.put(put.key(), new KeyValue(put.key(), put.value(), created, revision, null));
    } else if (write instanceof Write.Delete) {
      keys.remove(write.key());
    } else {
      keys.keySet().removeIf(key -> key.startsWith(write.key()));
    }
  }

  @Override
  public Optional<KeyValue> get(String key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Snapshot read(String prefix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> keys(String prefix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<byte[]> load(Blob blob) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Lease lease(Duration ttl, Runnable listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Health health() {
    throw new UnsupportedOperationException();
  }
}
