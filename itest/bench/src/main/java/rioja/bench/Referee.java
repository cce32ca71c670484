package rioja.bench;

/** Watches the critical section of one lock, from inside. */
final class Referee {
  private int inside;
  private int lastHolder = -1;
  private long highestFence = Long.MIN_VALUE;
  private long handOvers;
  private long violations;

  synchronized void entered(int holder, long fence) {
    if (inside++ > 0 || fence <= highestFence) {
      violations++;
    }
    if (lastHolder >= 0 && lastHolder != holder) {
      handOvers++;
    }
    lastHolder = holder;
    highestFence = Math.max(highestFence, fence);
  }

  synchronized void leaving() {
    inside--;
  }

  /** The entries that followed another contender's. */
  synchronized long handOvers() {
    return handOvers;
  }

  /** The entries that met another holder, or whose fencing number had not grown. */
  synchronized long violations() {
    return violations;
  }
}
