package rioja.cluster.store;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The region's replicated keys. A call that needs the store waits for it for a few seconds at most,
 * and then throws {@link StoreException}; while the store is known to be unreachable it throws at
 * once. A request past a limit is a {@link RefusedException} for bad input.
 *
 * <p>Listeners run on threads of their own, one run of each at a time, and may call the store.
 */
@ProviderType
public interface Store {
  /** The most text that one read or mirror holds, in characters. */
  int MAX_READ_CHARS = 16 * 1024 * 1024;

  Optional<KeyValue> get(String key);

  /** Everything under a prefix as it stood at one revision, however many pages that takes. */
  Snapshot read(String prefix);

  /** The keys under a prefix, in order, without their values. */
  List<String> keys(String prefix);

  /**
   * Makes all of a transaction's writes, once, or none. If the reply is lost, this finds out what
   * happened before it returns.
   *
   * @return false if a guard did not hold, or a lease that the writes name has ended
   * @throws UnknownOutcomeException if the reply was lost and the store then stayed away
   */
  boolean commit(Transaction transaction);

  /**
   * Writes content of any size up to {@link Blob#MAX_BYTES} in chunks. Readers find it once the
   * caller commits a record that holds the result, guarded by {@link Blob#present()}.
   *
   * @param prefix under which the caller keeps its blobs, and deletes those it no longer names
   * @return nothing if one of the guards did not hold
   */
  Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards);

  /** A blob's content, or nothing if it was deleted or no longer matches its digest. */
  Optional<byte[]> load(Blob blob);

  /**
   * Keeps a copy of a prefix. Never waits.
   *
   * @param listener runs whenever {@link Mirror#current()} may have something new to say
   */
  Mirror follow(String prefix, Runnable listener);

  /**
   * Takes a lease and renews it, and takes another whenever it is lost. Never waits.
   *
   * @param ttl whole seconds, at least 2
   * @param listener runs after each change of {@link Lease#id()}, so that the holder can step down
   *     or register its keys again
   */
  Lease lease(Duration ttl, Runnable listener);

  /** Never waits. */
  Health health();
}
