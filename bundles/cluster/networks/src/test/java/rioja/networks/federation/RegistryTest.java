package rioja.networks.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.coordination.lock.Fence;
import rioja.networks.Stubs;
import rioja.networks.book.Shelf;

class RegistryTest {
  private static final Fence OLDER = Fence.of(1, 1);
  private static final Fence NEWER = Fence.of(1, 2);

  private final Map<String, KeyValue> keys = new HashMap<>();
  private final Queue<Runnable> beforeWrites = new ArrayDeque<>();
  private final Store store =
      Stubs.of(
          Store.class,
          (method, arguments) ->
              method.equals("get")
                  ? Optional.ofNullable(keys.get((String) arguments[0]))
                  : commit((Transaction) arguments[0]));
  private final Registry registry =
      new Registry(new Shelf(store, () -> {}), Stubs.officesOfActiveCnms());
  private long revision;

  @Test
  void aRulingOnAnOlderNumberThatGetsInBetweenDoesNotRefuseTheHolder() {
    beforeWrites.add(() -> registry.ruling(OLDER));

    assertThat(holds(registry.raise(NEWER))).isTrue();
    assertThat(revision).isEqualTo(2);
  }

  @Test
  void aLaterHolderThatGetsInBetweenDoes() {
    beforeWrites.add(() -> registry.raise(NEWER));

    assertThatThrownBy(() -> registry.raise(OLDER))
        .hasMessageContaining("has passed to another change");
    assertThat(revision).isEqualTo(1);
  }

  @Test
  void aDeposedCnmsDoesNotTryAgain() {
    keys.put("/deposed", new KeyValue("/deposed", "", 1, 1, null));

    assertThatThrownBy(() -> registry.raise(NEWER)).hasMessageContaining("the CNMS's role");
  }

  private boolean commit(Transaction transaction) {
    Optional.ofNullable(beforeWrites.poll()).ifPresent(Runnable::run);
    boolean made = transaction.guards().stream().allMatch(this::holds);
    if (made) {
      Write.Put put = (Write.Put) transaction.writes().get(0);
      revision++;
      keys.put(put.key(), new KeyValue(put.key(), put.value(), revision, revision, put.lease()));
    }
    return made;
  }

  /** Each write here creates its key anew, so one revision serves for both kinds of guard. */
  private boolean holds(Guard guard) {
    Optional<KeyValue> entry = Optional.ofNullable(keys.get(guard.key()));
    if (guard instanceof Guard.Holds held) {
      return entry.map(KeyValue::value).equals(Optional.of(held.value()));
    }
    long expected =
        guard instanceof Guard.Modified modified
            ? modified.revision()
            : ((Guard.Created) guard).revision();
    return entry.map(KeyValue::modified).orElse(0L) == expected;
  }
}
