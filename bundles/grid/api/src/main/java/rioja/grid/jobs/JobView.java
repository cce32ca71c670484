package rioja.grid.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.access.UserName;
import rioja.cluster.region.RegionName;

/**
 * A job as it stands. Times are in milliseconds since 1970.
 *
 * @param done the units that are saved, of {@code units}
 * @param note why it waits or has failed, or null
 * @param origin the region for which this one runs it, or null
 */
public record JobView(
    JobId id,
    UserName owner,
    State state,
    AgentInfo agent,
    JobRequest request,
    long units,
    long done,
    long submittedAt,
    @Nullable Long endedAt,
    @Nullable String note,
    @Nullable RegionName origin,
    List<PartView> parts) {
  /** How a job stands. */
  public enum State {
    /** No part has had an agency yet. */
    QUEUED,
    /** It is split, and some part is on its way to an agency or waits for one. */
    SUBMITTED,
    /** Every part is delivered. */
    READY,
    DONE,
    ERROR,
    CANCELLED;

    public boolean ended() {
      return compareTo(DONE) >= 0;
    }
  }

  public JobView {
    parts = List.copyOf(parts);
  }

  public JobView withoutParts() {
    return new JobView(
        id,
        owner,
        state,
        agent,
        request,
        units,
        done,
        submittedAt,
        endedAt,
        note,
        origin,
        List.of());
  }
}
