package rioja.role;

/** When a board that does not lead may stop waiting for its peer. Times are awake times. */
final class Patience {
  private static final int MOST_DOUBLINGS = 2;

  private final Timing timing;
  private final PeerWatch peer;
  private long restartedAt;
  private long primaryHeardAt = AwakeClock.LONG_AGO;
  private int portResets;

  Patience(Timing timing, PeerWatch peer) {
    this.timing = timing;
    this.peer = peer;
  }

  /** Something happened after which the peer deserves a fresh hearing. */
  void restart(long now) {
    restartedAt = now;
  }

  void primaryHeard() {
    primaryHeardAt = peer.heardAt();
    portResets = 0;
  }

  /** Two boards that cannot hear each other wait longer each time that one undoes a lockout. */
  void portReset(long now) {
    portResets = Math.min(portResets + 1, MOST_DOUBLINGS + 1);
    restart(now);
  }

  /** When the peer is to be locked out, unless more is heard of it. */
  long lockoutAt(int rank) {
    long heardAt = peer.heardAt();
    long deadline;
    if (primaryHeardAt == heardAt && heardAt >= restartedAt) {
      deadline = heardAt + timing.timeoutMillis();
    } else {
      long silent = Math.max(heardAt, restartedAt) + settling(rank);
      long heardButNotLeading = Math.max(primaryHeardAt, restartedAt) + 2 * settling(rank);
      deadline = Math.min(silent, heardButNotLeading);
    }
    return Math.max(deadline, peer.pausedUntil());
  }

  /** When a board that has been blocked since this time may reset its switch port. */
  long portResetAt(int rank, long blockedSince) {
    return Math.max(Math.max(blockedSince, restartedAt) + settling(rank), peer.pausedUntil());
  }

  /**
   * The ranks wait for different times, so that two boards in the same plight do not act at once.
   */
  private long settling(int rank) {
    return (timing.settlingMillis() * (2 + rank) / 2) << Math.max(0, portResets - 1);
  }
}
