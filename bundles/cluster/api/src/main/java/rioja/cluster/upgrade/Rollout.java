package rioja.cluster.upgrade;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.platform.BoardName;

/**
 * One upgrade of a region, as etcd holds it.
 *
 * @param undoing whether it takes back the one before it
 * @param formats every stored format that a release of this region may have written
 */
public record Rollout(
    String id,
    boolean undoing,
    State state,
    UpgradeOptions options,
    List<Step> steps,
    List<String> formats) {
  /** A board that is under way finishes in any state, but no other begins unless it is running. */
  public enum State {
    RUNNING,
    PAUSED,
    FAILED,
    ABORTED,
    DONE
  }

  /** How one board's part stands. */
  public enum Phase {
    WAITING,
    UNDER_WAY,
    DONE,
    FAILED
  }

  /**
   * One board's part.
   *
   * @param wave 0 for the canary; a wave begins when all before it are done
   * @param partner the other controller, to which it hands over if it leads; null to stay in place
   * @param problem why it failed, or else empty
   */
  public record Step(
      BoardName board,
      int wave,
      ReleaseId from,
      ReleaseId to,
      @Nullable BoardName partner,
      Phase phase,
      int attempt,
      String problem) {
    public Step in(Phase next, String why) {
      return new Step(
          board,
          wave,
          from,
          to,
          partner,
          next,
          next == Phase.UNDER_WAY ? attempt + 1 : attempt,
          why);
    }
  }

  public Rollout {
    steps = List.copyOf(steps);
    formats = List.copyOf(formats);
  }

  public Rollout with(State next, List<Step> changed) {
    return new Rollout(id, undoing, next, options, changed, formats);
  }

  /** Names a board's present attempt, in its reports. */
  public String ticket(Step step) {
    return id + "." + step.attempt();
  }

  public boolean has(Phase phase) {
    return steps.stream().anyMatch(step -> step.phase() == phase);
  }

  /** Whether nothing more will happen unless an operator asks for it. */
  public boolean atRest() {
    return state != State.RUNNING && !has(Phase.UNDER_WAY);
  }

  /** Each board that failed, with the cause. */
  public List<String> failures() {
    return steps.stream()
        .filter(step -> step.phase() == Phase.FAILED)
        .map(step -> step.board() + ": " + step.problem())
        .toList();
  }
}
