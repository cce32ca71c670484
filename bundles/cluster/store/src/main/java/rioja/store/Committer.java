package rioja.store;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.UnknownOutcomeException;
import rioja.cluster.store.Write;

/**
 * Commits each transaction at most once, and finds out whether it did.
 *
 * <p>Every transaction also writes its own id to this board's receipt key, on condition that the
 * receipt is still as it was just read. So of all copies that are ever sent, one at most is made,
 * and the receipt tells afterwards. There is one receipt, so transactions take turns.
 */
final class Committer {
  private final Connection connection;
  private final String receipt;
  private final Lock turn = new ReentrantLock(true);

  Committer(Connection connection, String receipt) {
    this.connection = connection;
    this.receipt = receipt;
  }

  /** The revision that the transaction made, or nothing if it was refused. */
  OptionalLong commit(Transaction transaction) {
    long deadline = Connection.deadline();
    try {
      if (!turn.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        throw new StoreException("etcd is too slow: earlier changes are still waiting for it");
      }
    } catch (InterruptedException e) {
      throw Failure.interrupted();
    }
    var delivery = new Delivery(transaction);
    try {
      return connection.retrying(deadline, delivery::attempt);
    } catch (StoreException e) {
      throw delivery.inDoubt ? new UnknownOutcomeException(String.valueOf(e.getMessage())) : e;
    } finally {
      turn.unlock();
    }
  }

  private Write.Put newReceipt() {
    return new Write.Put(receipt, "{\"format\":1,\"operation\":\"" + UUID.randomUUID() + "\"}");
  }

  /** One transaction on its way. */
  private final class Delivery {
    private static final int ROUNDS = 8;

    private final Transaction transaction;
    private final Write.Put own = newReceipt();

    /** Whether a copy was sent that may have been made, or may still be. */
    private boolean inDoubt;

    Delivery(Transaction transaction) {
      this.transaction = transaction;
    }

    OptionalLong attempt(Member member) {
      long refusedAt = -1;
      for (int round = 0; round < ROUNDS; round++) {
        Optional<KeyValue> held = member.get(receipt);
        long revision = held.map(KeyValue::modified).orElse(0L);
        Guard unchanged = new Guard.Modified(receipt, revision);
        if (held.map(KeyValue::value).equals(Optional.of(own.value()))) {
          return OptionalLong.of(revision);
        } else if (inDoubt) {
          // Spoils the copy in flight, so that it cannot land after this one is refused.
          inDoubt = member.commit(List.of(unchanged), List.of(newReceipt())).isEmpty();
        } else if (revision == refusedAt) {
          return OptionalLong.empty();
        } else {
          OptionalLong made = send(member, unchanged);
          if (made.isPresent()) {
            return made;
          }
          // Either a guard of the caller's failed, or an earlier transaction landed late.
          refusedAt = revision;
        }
      }
      throw new StoreException("another board writes " + receipt + "; give each its own name");
    }

    private OptionalLong send(Member member, Guard unchanged) {
      inDoubt = true;
      try {
        OptionalLong made =
            member.commit(
                Stream.concat(transaction.guards().stream(), Stream.of(unchanged)).toList(),
                Stream.concat(transaction.writes().stream(), Stream.<Write>of(own)).toList());
        inDoubt = false;
        return made;
      } catch (Failure failure) {
        inDoubt = failure.is(Failure.Kind.LINK);
        if (failure.is(Failure.Kind.LEASE_GONE)) {
          return OptionalLong.empty();
        }
        throw failure;
      }
    }
  }
}
