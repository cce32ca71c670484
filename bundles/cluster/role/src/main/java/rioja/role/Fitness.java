package rioja.role;

/**
 * How well a board is placed to lead. The fabric counts for more than etcd.
 *
 * @param store whether etcd answers it
 */
public record Fitness(Reach reach, boolean store) implements Comparable<Fitness> {
  /** How much of the fabric a board has. The order is part of the heartbeat's format. */
  public enum Reach {
    /** Its switch does not answer. */
    NONE,
    /** Its switch answers, but has no other live link; or the board has no manager. */
    OWN_SWITCH,
    BEYOND
  }

  boolean hasFabric() {
    return reach != Reach.NONE;
  }

  @Override
  public int compareTo(Fitness other) {
    int byReach = reach.compareTo(other.reach);
    return byReach != 0 ? byReach : Boolean.compare(store, other.store);
  }
}
