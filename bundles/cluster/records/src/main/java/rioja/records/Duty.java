package rioja.records;

import java.util.List;
import rioja.cluster.records.Alarm;

/**
 * One kind of record that the clerk keeps in step with the store. A duty compares what is stored
 * with what is wanted each time, so it never needs to know what it missed.
 */
interface Duty {
  /**
   * Runs on the clerk's thread after any change, and once a second.
   *
   * @return false if something is still to be written
   */
  boolean sync(Session session, Standing standing);

  /** Runs on the clerk's thread after every round, whether or not the store answered. */
  default void roundEnded() {}

  /** Runs on the thread that published the role, or on the clerk's if it has lapsed. */
  default void roleChanged() {}

  /** What is wrong with this duty's records. */
  default List<Alarm> troubles() {
    return List.of();
  }
}
