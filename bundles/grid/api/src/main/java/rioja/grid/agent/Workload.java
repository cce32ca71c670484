package rioja.grid.agent;

/**
 * The units of a job.
 *
 * @param end the first unit after them
 * @param grain the fewest units that are worth a part of their own
 */
public record Workload(long from, long end, long grain) {
  public Workload {
    if (from < 0 || end < from || grain < 1) {
      throw new IllegalArgumentException(
          "units run upwards from 0 at the least, and a grain has at least one");
    }
  }
}
