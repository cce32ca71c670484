package rioja.bench;

import java.time.Duration;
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
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;

/** As much of a store as the books need. It has one writer, so it compares no guard. */
final class MemoryStore implements Store {
  private final NavigableMap<String, KeyValue> keys = new TreeMap<>();
  private long revision;

  @Override
  public Optional<KeyValue> get(String key) {
    return Optional.ofNullable(keys.get(key));
  }

  @Override
  public Snapshot read(String prefix) {
    return new Snapshot(revision, keys.subMap(prefix, true, prefix + Character.MAX_VALUE, false));
  }

  @Override
  public List<String> keys(String prefix) {
    return List.copyOf(read(prefix).entries().keySet());
  }

  @Override
  public boolean commit(Transaction transaction) {
    revision++;
    for (Write write : transaction.writes()) {
      if (!(write instanceof Write.Put put)) {
        throw new UnsupportedOperationException("nothing is deleted here");
      }
      long created = get(put.key()).map(KeyValue::created).orElse(revision);
      keys.put(put.key(), new KeyValue(put.key(), put.value(), created, revision, null));
    }
    return true;
  }

  @Override
  public Mirror follow(String prefix, Runnable listener) {
    return new Mirror() {
      private Snapshot known = read(prefix);

      @Override
      public Snapshot current() {
        if (known.revision() != revision) {
          known = read(prefix);
        }
        return known;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards) {
    throw new UnsupportedOperationException("books have no blobs");
  }

  @Override
  public Optional<byte[]> load(Blob blob) {
    throw new UnsupportedOperationException("books have no blobs");
  }

  @Override
  public Lease lease(Duration ttl, Runnable listener) {
    throw new UnsupportedOperationException("books have no leases");
  }

  @Override
  public Health health() {
    return new Health(List.of(), Health.State.CONNECTED, "");
  }
}
