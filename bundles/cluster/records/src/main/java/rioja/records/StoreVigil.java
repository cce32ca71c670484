package rioja.records;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.store.Health;
import rioja.platform.BoardName;

/** Judges from the clerk's rounds whether the store serves this board, and what to tell if not. */
final class StoreVigil {
  static final String NO_SERVICE =
      "the rioja.store bundle is not running; start it, and check rioja.store in board.json";

  /** Longer than an update of the store bundle takes. */
  private static final long SERVICE_GRACE = TimeUnit.SECONDS.toNanos(15);

  /** Longer than it takes to replace a lost lease, or a member that stopped. */
  private static final long FAILURE_GRACE = TimeUnit.SECONDS.toNanos(5);

  private final BoardName board;
  private long boundAt;
  private long servedAt;
  private volatile boolean reachable;
  private volatile @Nullable Alarm alarm;

  /** All times are in nanoseconds, on the monotonic clock. */
  StoreVigil(BoardName board, long now) {
    this.board = board;
    boundAt = now;
    servedAt = now;
  }

  boolean reachable() {
    return reachable;
  }

  Optional<Alarm> alarm() {
    return Optional.ofNullable(alarm);
  }

  void noService(long now) {
    reachable = false;
    servedAt = now;
    if (now - boundAt > SERVICE_GRACE) {
      alarm = unreachable(NO_SERVICE);
    }
  }

  /**
   * Takes the outcome of a round.
   *
   * @param read whether the recorded term was read
   * @param failure why not everything could be written
   */
  void round(Health health, boolean read, Optional<String> failure, long now) {
    boundAt = now;
    if (health.state() != Health.State.CONNECTED || failure.isEmpty()) {
      servedAt = now;
    }
    // Moving from one member to another changes nothing.
    if (health.state() == Health.State.UNREACHABLE) {
      reachable = false;
      alarm =
          unreachable(
              "etcd does not serve this board at %s (%s); start it, or correct rioja.store in board.json"
                  .formatted(String.join(", ", health.endpoints()), health.problem()));
    } else if (health.state() == Health.State.CONNECTED) {
      reachable = reachable || read;
      alarm = failure.filter(any -> now - servedAt > FAILURE_GRACE).map(this::refused).orElse(null);
    }
  }

  private Alarm unreachable(String cause) {
    return new Alarm(
        "etcd-unreachable",
        board.text(),
        cause
            + ". The fabric is still managed from the local copy, but the site cannot be changed");
  }

  private Alarm refused(String cause) {
    return new Alarm(
        "etcd-refuses",
        board.text(),
        "records cannot be kept (%s); check 'etcdctl alarm list' and this board's rights in etcd"
            .formatted(cause));
  }
}
