package rioja.access;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.access.Account;
import rioja.cluster.access.Accounts;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.cluster.store.Follower;
import rioja.cluster.store.Health;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.Board;

/** The users in etcd, with a copy that serves while etcd is away and refills it after a loss. */
@Component(immediate = true, service = Accounts.class)
public final class StoredAccounts implements Accounts, AutoCloseable {
  private static final String KEY = "/rioja/users";

  private final RecordFormat format = new RecordFormat();

  /** One at a time, or strangers could keep every thread waiting. */
  private final Semaphore enquiry = new Semaphore(1);

  private final Store store;
  private final Keepsake<Roll> copy;
  private final Follower follower;
  private volatile Roll roll;
  private @Nullable Snapshot followed;

  @Activate
  public StoredAccounts(@Reference Board board, @Reference Store store) {
    this.store = store;
    copy = new Keepsake<>(board, "users.json");
    roll = copy.load(Roll.class).orElse(Roll.EMPTY);
    follower = new Follower("rioja-users", store, KEY, this::follow);
    follower.start();
  }

  @Deactivate
  @Override
  public void close() {
    follower.close();
  }

  /**
   * A token that was made a moment ago may have outrun the watch, so etcd is asked about a
   * stranger.
   */
  @Override
  public Optional<Caller> identify(String token) {
    Optional<Caller> known = roll.identify(token);
    if (known.isPresent()
        || store.health().state() == Health.State.UNREACHABLE
        || !enquiry.tryAcquire()) {
      return known;
    }
    try {
      return change(UnaryOperator.identity()).identify(token);
    } finally {
      enquiry.release();
    }
  }

  @Override
  public List<Account> all() {
    return roll.accounts();
  }

  @Override
  public Account add(UserName name, UserRole role) {
    return change(now -> now.add(new Account(name, role, List.of()))).account(name);
  }

  @Override
  public Account setRole(UserName name, UserRole role) {
    return change(now -> now.setRole(name, role)).account(name);
  }

  @Override
  public synchronized Account remove(UserName name) {
    Account leaving = change(UnaryOperator.identity()).account(name);
    change(now -> now.remove(name));
    return leaving;
  }

  @Override
  public NewToken createToken(UserName name, String label) {
    NewToken made = NewToken.generate(name);
    Account.Token kept =
        new Account.Token(
            made.id(), label, System.currentTimeMillis(), NewToken.hash(made.token()));
    change(now -> now.addToken(name, kept));
    return made;
  }

  @Override
  public synchronized Account revoke(String tokenId) {
    UserName holder = change(UnaryOperator.identity()).holder(tokenId).name();
    return change(now -> now.revoke(tokenId)).account(holder);
  }

  @Override
  public void restore(List<Account> saved) {
    change(now -> now.restore(saved));
  }

  private void follow(Mirror users) {
    Snapshot current = users.current();
    if (!current.equals(followed)) {
      change(UnaryOperator.identity());
      followed = current;
    }
  }

  /** Edits the later of the stored roll and the copy, and brings both up to the result. */
  private synchronized Roll change(UnaryOperator<Roll> edit) {
    while (true) {
      Snapshot read = store.read(KEY);
      Roll stored = read.get(KEY).map(this::parse).orElse(Roll.EMPTY);
      Roll next = edit.apply(roll.isLaterThan(stored) ? roll : stored);
      if (next.equals(stored)
          || store.commit(
              new Transaction(
                  List.of(read.unchanged(KEY)), List.of(new Write.Put(KEY, format.write(next)))))) {
        if (!next.equals(roll)) {
          roll = next;
          copy.save(next);
        }
        return next;
      }
    }
  }

  private Roll parse(KeyValue entry) {
    return format
        .read(entry.value(), Roll.class)
        .orElseThrow(
            () ->
                new StoreException(
                    KEY
                        + " is damaged or in a newer format; delete it to have a board write its copy"));
  }
}
