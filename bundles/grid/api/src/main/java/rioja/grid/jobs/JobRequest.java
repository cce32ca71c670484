package rioja.grid.jobs;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.grid.agent.Arguments;

/**
 * A job as it is submitted.
 *
 * @param demand of each part
 * @param nodes the most agencies that work on it at a time, or null for no limit
 * @param near an endpoint to which they should be close, or null
 * @param deadlineSeconds how long a part may go without progress before it counts as hung
 */
public record JobRequest(
    AgentName agent,
    Map<String, String> arguments,
    Capacity demand,
    @Nullable Integer nodes,
    @Nullable DeviceName near,
    int deadlineSeconds) {
  public static final int DEFAULT_DEADLINE_SECONDS = 60;
  public static final int MOST_ARGUMENT_CHARS = 4096;

  private static final int LONGEST_DEADLINE_SECONDS = 86_400;

  public JobRequest {
    requireNonNull(agent);
    arguments = new Arguments(arguments).values();
    if (arguments.entrySet().stream()
            .mapToInt(each -> 4 + weight(each.getKey()) + weight(each.getValue()))
            .sum()
        > MOST_ARGUMENT_CHARS) {
      throw new IllegalArgumentException(
          "a job's arguments have at most " + MOST_ARGUMENT_CHARS + " characters");
    }
    if (demand.cores() < 1 || (nodes != null && nodes < 1)) {
      throw new IllegalArgumentException("a job needs at least one core, and at least one agency");
    }
    if (deadlineSeconds < 1 || deadlineSeconds > LONGEST_DEADLINE_SECONDS) {
      throw new IllegalArgumentException("a job's deadline is between a second and a day");
    }
  }

  /** With the least demand, and no wishes. */
  public static JobRequest of(AgentName agent, Map<String, String> arguments) {
    return new JobRequest(agent, arguments, Capacity.LEAST, null, null, DEFAULT_DEADLINE_SECONDS);
  }

  /** A control character is stored as an escape of six. */
  private static int weight(String text) {
    return text.chars().map(each -> each < ' ' ? 6 : 1).sum();
  }
}
