package rioja.grid.core;

import java.time.Duration;
import java.util.Base64;
import java.util.List;
import rioja.cluster.peer.Method;
import rioja.grid.agent.Workload;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.JobRequest;

/** What the manager asks of an agency, since no agent's code may run on a controller. */
public final class Errands {
  /** For how long an agent may work on one. */
  public static final Duration DEADLINE = Duration.ofSeconds(10);

  /** An agent's refusal is bad input. */
  public static final Method<Split, Workload> SPLIT =
      new Method<>("grid.split/1", Split.class, Workload.class);

  /** An agent's failure is a conflict. */
  public static final Method<Merge, Result> MERGE =
      new Method<>("grid.merge/1", Merge.class, Result.class);

  /** Asks for a job's units. */
  public record Split(AgentInfo agent, JobRequest request) {}

  /** Asks for the result of these checkpoints. */
  public record Merge(AgentInfo agent, JobRequest request, List<Saved> parts) {}

  /** The agent's JSON object, in UTF-8 and Base64. */
  public record Result(String json) {
    public static Result of(byte[] json) {
      return new Result(Base64.getEncoder().encodeToString(json));
    }

    public byte[] bytes() {
      return Base64.getDecoder().decode(json);
    }
  }

  private Errands() {}
}
