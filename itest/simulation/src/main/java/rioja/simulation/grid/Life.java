package rioja.simulation.grid;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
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
import rioja.cluster.store.UnknownOutcomeException;
import rioja.cluster.store.Write;

/** One run of a process, and its way to etcd. It can die or freeze before or after any write. */
final class Life implements Store {
  /** What strikes at a write. */
  enum Blow {
    DEATH,
    FREEZE,
    /** etcd goes away, and leaves the outcome unknown. */
    DOUBT
  }

  static final long FREEZE_MILLIS = 7000;

  /** Unwinds the work that a process was doing when it was killed. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private final Province region;
  private final World world;
  private final String name;
  private final List<Runnable> inbox = new ArrayList<>();
  private boolean alive = true;
  private boolean busy;
  private long frozenUntilMillis;
  private Blow blow = Blow.DEATH;
  private int momentsLeft = Integer.MAX_VALUE;

  Life(Province region, String name) {
    this.region = region;
    this.world = region.world;
    this.name = name;
  }

  boolean isAlive() {
    return alive;
  }

  boolean isRunning() {
    return alive && world.nowMillis() >= frozenUntilMillis;
  }

  void kill() {
    world.note(name + " dies");
    alive = false;
  }

  void freeze(long millis) {
    world.note(name + " freezes");
    frozenUntilMillis = world.nowMillis() + millis;
  }

  /** Each write has a moment before it and one after. */
  void doom(Blow next, int moments) {
    blow = next;
    momentsLeft = moments;
  }

  boolean isDoomed() {
    return momentsLeft >= 0 && momentsLeft < Integer.MAX_VALUE / 2;
  }

  /** Has something happen on the process's own thread, when that next runs. */
  void hear(Runnable news) {
    inbox.add(news);
  }

  /** Does some work, unless the process cannot run. */
  void act(Runnable work) {
    if (isRunning() && !busy) {
      busy = true;
      try {
        List<Runnable> news = List.copyOf(inbox);
        inbox.clear();
        news.forEach(Runnable::run);
        work.run();
      } catch (Killed | StoreException interrupted) {
        // It does what is due when it next runs.
      } finally {
        busy = false;
      }
    }
  }

  @Override
  public boolean commit(Transaction transaction) {
    moment();
    requireEtcd();
    boolean made = region.commit(transaction);
    moment();
    return made;
  }

  @Override
  public Optional<KeyValue> get(String key) {
    requireEtcd();
    return region.etcd.get(key);
  }

  @Override
  public Snapshot read(String prefix) {
    requireEtcd();
    return region.etcd.read(prefix);
  }

  @Override
  public List<String> keys(String prefix) {
    return List.copyOf(read(prefix).entries().keySet());
  }

  @Override
  public Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards) {
    Blob blob =
        new Blob(
            prefix + Long.toHexString(world.random.nextLong()) + "/",
            content.length,
            Blob.digest(content));
    Write chunk = new Write.Put(blob.chunk(0), Base64.getEncoder().encodeToString(content));
    return Optional.of(blob).filter(any -> commit(new Transaction(guards, List.of(chunk))));
  }

  @Override
  public Optional<byte[]> load(Blob blob) {
    return get(blob.chunk(0)).map(chunk -> Base64.getDecoder().decode(chunk.value()));
  }

  @Override
  public Mirror follow(String prefix, Runnable listener) {
    return new Mirror() {
      private Snapshot last = new Snapshot(-1, new TreeMap<>());

      @Override
      public Snapshot current() {
        requireEtcd();
        last = last.revision() == region.etcd.revision() ? last : read(prefix);
        return last;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Lease lease(Duration ttl, Runnable listener) {
    throw new UnsupportedOperationException("the model keeps the leases itself");
  }

  @Override
  public Health health() {
    return new Health(
        List.of(), region.etcdUp ? Health.State.CONNECTED : Health.State.UNREACHABLE, "");
  }

  private void moment() {
    if (momentsLeft-- == 0) {
      switch (blow) {
        case DEATH -> kill();
        case FREEZE -> {
          freeze(FREEZE_MILLIS);
          world.run(FREEZE_MILLIS);
        }
        case DOUBT -> {
          world.note(name + " loses etcd for a moment");
          throw new UnknownOutcomeException("no answer");
        }
      }
    }
    requireAlive();
  }

  private void requireEtcd() {
    requireAlive();
    if (!region.etcdUp) {
      throw new StoreException("etcd does not answer");
    }
  }

  private void requireAlive() {
    if (!alive) {
      throw new Killed();
    }
  }
}
