package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rioja.grid.jobs.Migration;

/**
 * An agency's right to a part. Each of its writes compares the creation of this record, so one that
 * has lost it, however it was held up, changes nothing.
 *
 * @param call the manager's latest request, or null
 */
public record Assignment(Job job, long from, @Nullable Call call) {
  /**
   * Asks for the end of a part. The agency makes the cut, since only it knows how far it has got.
   *
   * @param share of the units that are left; with 1, the part itself leaves
   */
  public record Call(int number, double share, Migration.Reason reason) {}

  public Assignment {
    requireNonNull(job);
  }
}
