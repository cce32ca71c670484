package rioja.grid.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.platform.BoardName;

/**
 * One part of a job.
 *
 * @param end the first unit after it
 * @param done its units that are saved
 * @param agency that runs it or last ran it, or null
 * @param region the neighbour that has it instead, or null
 * @param migrations the latest ones
 */
public record PartView(
    long from,
    long end,
    long done,
    State state,
    @Nullable BoardName agency,
    @Nullable RegionName region,
    List<Migration> migrations) {
  /** How a part stands. */
  public enum State {
    WAITING,
    /** On its way to an agency. */
    SENT,
    RUNNING,
    DONE
  }

  public PartView {
    migrations = List.copyOf(migrations);
  }
}
