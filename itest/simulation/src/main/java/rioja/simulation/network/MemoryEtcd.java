package rioja.simulation.network;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.simulation.Referee;

/** The keys of one region's etcd. */
final class MemoryEtcd {
  private final NavigableMap<String, KeyValue> keys = new TreeMap<>();
  private final List<Consumer<String>> watchers = new ArrayList<>();
  private long revision;

  long revision() {
    return revision;
  }

  Optional<KeyValue> get(String key) {
    return Optional.ofNullable(keys.get(key));
  }

  Snapshot read(String prefix) {
    return new Snapshot(revision, keys.subMap(prefix, true, prefix + Character.MAX_VALUE, false));
  }

  /** They hear of each key that is written. */
  List<Consumer<String>> watchers() {
    return watchers;
  }

  boolean commit(Transaction transaction) {
    List<Write> writes = transaction.writes();
    Referee.require(
        writes.stream().map(Write::key).distinct().count() == writes.size(),
        () -> "etcd takes no transaction that writes a key twice: " + writes);
    boolean holds = transaction.guards().stream().allMatch(this::holds);
    if (holds) {
      revision++;
      writes.forEach(this::apply);
    }
    return holds;
  }

  /** Sets a key that stands for a role, and gives the guard that holds while it stays so. */
  Guard install(String key, String holder) {
    Guard guard = new Guard.Holds(key, holder);
    if (!holds(guard)) {
      commit(new Transaction(List.of(), List.of(new Write.Put(key, holder))));
    }
    return guard;
  }

  void empty() {
    commit(new Transaction(List.of(), List.of(new Write.DeleteAll(""))));
  }

  boolean holds(Guard guard) {
    Optional<KeyValue> key = get(guard.key());
    if (guard instanceof Guard.Modified modified) {
      return modified.revision() == key.map(KeyValue::modified).orElse(0L);
    }
    if (guard instanceof Guard.Created created) {
      return created.revision() == key.map(KeyValue::created).orElse(0L);
    }
    return key.filter(
            each -> !(guard instanceof Guard.Holds held) || held.value().equals(each.value()))
        .isPresent();
  }

  private void apply(Write write) {
    if (write instanceof Write.Put put) {
      long created = get(put.key()).map(KeyValue::created).orElse(revision);
      keys.put(put.key(), new KeyValue(put.key(), put.value(), created, revision, null));
      tell(put.key());
    } else {
      Set<String> gone =
          write instanceof Write.DeleteAll
              ? read(write.key()).entries().keySet()
              : Set.of(write.key());
      keys.keySet().removeAll(gone);
      gone.forEach(this::tell);
    }
  }

  private void tell(String key) {
    watchers.forEach(watcher -> watcher.accept(key));
  }
}
