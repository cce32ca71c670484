package rioja.http.documents;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.grid.jobs.AgentName;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobRequest;

/**
 * A new job, in a user's words. All but the agent may be null, for its default.
 *
 * @see JobRequest
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record JobSubmission(
    String agent,
    @Nullable Map<String, String> arguments,
    @Nullable Integer cores,
    @Nullable Integer memoryMiB,
    @Nullable Integer speed,
    @Nullable Integer nodes,
    @Nullable String near,
    @Nullable Integer deadlineSeconds) {
  public JobSubmission {
    // A parser leaves null whatever a document lacks.
    if (agent == null) {
      throw new IllegalArgumentException("a job needs an agent");
    }
    if (arguments != null && arguments.values().stream().anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("an argument's value is a text, and never null");
    }
  }

  public static JobSubmission of(JobRequest request) {
    Capacity demand = request.demand();
    return new JobSubmission(
        request.agent().text(),
        request.arguments(),
        demand.cores(),
        demand.memoryMiB(),
        demand.speed(),
        request.nodes(),
        Objects.toString(request.near(), null),
        request.deadlineSeconds());
  }

  /** Refuses what is out of bounds as bad input. */
  public JobRequest request() {
    try {
      return new JobRequest(
          new AgentName(agent),
          requireNonNullElse(arguments, Map.of()),
          new Capacity(
              requireNonNullElse(cores, Capacity.LEAST.cores()),
              requireNonNullElse(memoryMiB, Capacity.LEAST.memoryMiB()),
              requireNonNullElse(speed, Capacity.LEAST.speed())),
          nodes,
          near == null ? null : new DeviceName(near),
          requireNonNullElse(deadlineSeconds, JobRequest.DEFAULT_DEADLINE_SECONDS));
    } catch (IllegalArgumentException e) {
      throw Problem.Kind.BAD_INPUT.because(String.valueOf(e.getMessage()));
    }
  }
}
