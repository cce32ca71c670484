package rioja.cnms.component;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.BoardName;
import rioja.platform.Subscription;

/**
 * One board's place among the instances. Ranks come from a counter and only rise, so an instance
 * that has become the lowest stays so for as long as its keys last, and its rank is its term.
 */
public final class Candidacy implements AutoCloseable {
  /**
   * The right to act as the CNMS.
   *
   * @param fence holds until the term ends
   */
  public record Mandate(long term, Guard fence, LeaseId lease) {}

  private record Counter(long rank) {}

  private static final Duration TTL = Duration.ofSeconds(5);
  private static final String RANKS = "/CNMS/";
  private static final String COUNTER = "/rioja/cnms/rank";

  private final RecordFormat format = new RecordFormat();
  private final Store store;
  private final BoardName board;
  private final String address;
  private final Lease lease;
  private final Mirror ranks;
  private final Mirror instances;

  /** The listener runs whenever {@link #stand} may have something new to say. */
  public Candidacy(Store store, BoardName board, String address, Runnable listener) {
    this.store = store;
    this.board = board;
    this.address = address;
    lease = store.lease(TTL, listener);
    ranks = store.follow(RANKS, listener);
    instances = store.follow(CnmsInstance.RECORDS, listener);
  }

  /**
   * Registers this board unless it is registered, and says whether it is the active instance.
   *
   * @throws StoreException if etcd does not answer
   */
  public Optional<Mandate> stand() {
    Optional<LeaseId> held = lease.id();
    if (held.isEmpty()) {
      return Optional.empty();
    }
    if (ownKey(held.get()).isEmpty()) {
      register(held.get());
    }
    long lowest = live().stream().mapToLong(CnmsInstance::rank).min().orElse(0);
    return ownKey(held.get())
        .filter(key -> key.key().equals(RANKS + lowest))
        .map(key -> new Mandate(lowest, new Guard.Created(key.key(), key.created()), held.get()));
  }

  /** Whether a mandate's lease still runs. Any thread may ask, and never waits. */
  public boolean lasts(Mandate mandate) {
    return lease.id().equals(Optional.of(mandate.lease()));
  }

  /** Gives up this board's place at once, so that nobody waits for its lease. */
  public void withdraw() {
    List<Write> writes = deletions();
    if (!writes.isEmpty()) {
      store.commit(new Transaction(List.of(), writes));
    }
  }

  @Override
  public void close() {
    Stream.of(lease, ranks, instances).forEach(Subscription::close);
  }

  private Optional<KeyValue> ownKey(LeaseId held) {
    return own()
        .flatMap(each -> ranks.current().get(RANKS + each.rank()).stream())
        .filter(key -> held.equals(key.lease()))
        .findFirst();
  }

  /** Takes the next rank, in place of any that this board had before a restart. */
  private void register(LeaseId held) {
    Snapshot counter = store.read(COUNTER);
    long last =
        counter
            .get(COUNTER)
            .flatMap(key -> format.read(key.value(), Counter.class))
            .map(Counter::rank)
            .orElse(0L);
    long rank = 1 + live().stream().mapToLong(CnmsInstance::rank).reduce(last, Math::max);
    List<Write> writes = new ArrayList<>(deletions());
    writes.add(new Write.Put(COUNTER, format.write(new Counter(rank))));
    writes.add(new Write.Put(RANKS + rank, address, held));
    writes.add(
        new Write.Put(
            CnmsInstance.RECORDS + rank,
            format.write(new CnmsInstance(rank, board, address)),
            held));
    // Whoever takes the rank first changes the mirrors, and so brings this board back to try again.
    store.commit(new Transaction(List.of(counter.unchanged(COUNTER)), writes));
  }

  private List<Write> deletions() {
    return own()
        .flatMap(each -> Stream.of(RANKS + each.rank(), CnmsInstance.RECORDS + each.rank()))
        .<Write>map(Write.Delete::new)
        .toList();
  }

  private Stream<CnmsInstance> own() {
    return live().stream().filter(each -> each.board().equals(board));
  }

  private List<CnmsInstance> live() {
    return format.readAll(instances.current().under(CnmsInstance.RECORDS), CnmsInstance.class);
  }
}
