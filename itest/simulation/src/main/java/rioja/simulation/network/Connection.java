package rioja.simulation.network;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
import rioja.cluster.store.UnknownOutcomeException;
import rioja.cluster.store.Write;

/** One process's way to its etcd. Its mirrors hear of other boards' writes a little late. */
final class Connection implements Store {
  static final int LONGEST_LAG_MILLIS = 30;

  private final World world;
  private final Node node;
  private final MemoryEtcd etcd;
  private final List<Copy> copies = new ArrayList<>();

  Connection(World world, Node node, MemoryEtcd etcd) {
    this.world = world;
    this.node = node;
    this.etcd = etcd;
  }

  @Override
  public Optional<KeyValue> get(String key) {
    requireReachable();
    return etcd.get(key);
  }

  @Override
  public Snapshot read(String prefix) {
    requireReachable();
    return etcd.read(prefix);
  }

  @Override
  public boolean commit(Transaction transaction) {
    String what = "write " + transaction.writes().stream().map(Write::key).toList();
    world.hazards().meet(node, "before the " + what);
    requireReachable();
    boolean made = etcd.commit(world.sabotage().spoil(transaction));
    if (made) {
      copies.forEach(Copy::catchUp);
    }
    world.hazards().meet(node, "after the " + what);
    if (!node.controller().reachesEtcd()) {
      throw new UnknownOutcomeException("no answer");
    }
    return made;
  }

  @Override
  public Mirror follow(String prefix, Runnable listener) {
    Copy copy = new Copy(prefix, listener);
    copies.add(copy);
    etcd.watchers().add(copy);
    return copy;
  }

  @Override
  public List<String> keys(String prefix) {
    return List.copyOf(read(prefix).entries().keySet());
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

  void close() {
    List.copyOf(copies).forEach(Copy::close);
  }

  private void requireReachable() {
    node.strands().requireAlive();
    if (!node.controller().reachesEtcd()) {
      throw new StoreException("etcd does not answer");
    }
  }

  private final class Copy implements Mirror, Consumer<String> {
    private final String prefix;
    private final Runnable listener;
    private Snapshot snapshot;
    private boolean behind;

    Copy(String prefix, Runnable listener) {
      this.prefix = prefix;
      this.listener = listener;
      snapshot = etcd.read(prefix);
    }

    @Override
    public void accept(String key) {
      if (!behind && key.startsWith(prefix)) {
        behind = true;
        world.rig().after(world.random().nextInt(LONGEST_LAG_MILLIS), this::catchUp);
      }
    }

    @Override
    public Snapshot current() {
      requireReachable();
      return snapshot;
    }

    @Override
    public void close() {
      copies.remove(this);
      etcd.watchers().remove(this);
    }

    void catchUp() {
      if (behind) {
        behind = false;
        snapshot = etcd.read(prefix);
        listener.run();
      }
    }
  }
}
