package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.access.UserName;
import rioja.cluster.region.RegionName;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Workload;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;

/**
 * A job that has not ended. It never changes: its parts tell how it stands.
 *
 * @param origin null unless it is another region's share
 */
public record Job(
    JobId id,
    UserName owner,
    AgentInfo agent,
    JobRequest request,
    Workload workload,
    long submittedAt,
    @Nullable Origin origin) {
  /** The region that handed a share over, and its name for it. */
  public record Origin(RegionName region, String share) {
    public Origin {
      requireNonNull(region);
      requireNonNull(share);
    }
  }

  public Job {
    Stream.of(id, owner, agent, request, workload).forEach(Objects::requireNonNull);
  }

  public Arguments arguments() {
    return new Arguments(request.arguments());
  }
}
