package rioja.records;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import rioja.cluster.store.Lease;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.platform.Subscription;

/** What this board follows and holds through one Store service. */
record Session(
    Store store, Mirror roles, Mirror box, Mirror site, Mirror view, Mirror journal, Lease lease) {
  static final Duration TTL = Duration.ofSeconds(5);

  static Session open(Store store, Keys keys, Runnable onChange) {
    return new Session(
        store,
        store.follow(Keys.ROLES, onChange),
        store.follow(keys.box(), onChange),
        store.follow(Keys.SITE, onChange),
        store.follow(keys.view(), onChange),
        store.follow(keys.journal(), onChange),
        store.lease(TTL, onChange));
  }

  /** Commits in order, and stops at the first refusal. Returns whether all were made. */
  boolean commit(List<Transaction> transactions) {
    return transactions.stream().allMatch(store::commit);
  }

  void close() {
    Stream.of(roles, box, site, view, journal, lease).forEach(Subscription::close);
  }
}
