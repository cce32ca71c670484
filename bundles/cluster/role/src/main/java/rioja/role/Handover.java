package rioja.role;

import java.util.Optional;

/** Decides when a primary gives way to a standby that is better placed. */
final class Handover {
  /** Longer than etcd takes to elect a leader, or the store bundle to be replaced. */
  private static final long STORE_GRACE_MILLIS = 10_000;

  private final Timing timing;
  private long fabricAsGoodAt;
  private long asGoodAt;

  Handover(Timing timing) {
    this.timing = timing;
  }

  void restart(long now) {
    fabricAsGoodAt = now;
    asGoodAt = now;
  }

  /**
   * Why the role should move now, if it should. The standby must have been strictly better for a
   * whole grace period, so the role never goes back and forth between equals.
   */
  Optional<String> reason(Fitness own, Optional<Fitness> standby, long now) {
    Fitness other = standby.filter(Fitness::hasFabric).orElse(own);
    if (other.compareTo(own) <= 0) {
      asGoodAt = now;
    }
    if (other.reach().compareTo(own.reach()) <= 0) {
      fabricAsGoodAt = now;
    }
    if (now - fabricAsGoodAt >= timing.settlingMillis()) {
      return Optional.of("it has lost the fabric");
    }
    return now - asGoodAt >= Math.max(STORE_GRACE_MILLIS, timing.settlingMillis())
        ? Optional.of("it has lost etcd")
        : Optional.empty();
  }
}
