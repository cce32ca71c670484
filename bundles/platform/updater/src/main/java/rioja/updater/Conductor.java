package rioja.updater;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.BoardReport.Stage;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Phase;
import rioja.cluster.upgrade.Rollout.State;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.platform.BoardName;

/**
 * Decides a rollout's next steps from the boards' reports. Its only memory is of how long it has
 * waited, so a successor goes on from etcd, and no board's wall clock matters.
 */
final class Conductor {
  private final Map<String, Long> waitingSince = new HashMap<>();
  private final Set<String> awaited = new HashSet<>();
  private long now;

  /** Gives each chassis its wave: the canary alone, and then the others in groups. */
  static Map<String, Integer> waves(List<BoardName> boards, UpgradeOptions options) {
    List<String> groups =
        new ArrayList<>(boards.stream().map(BoardName::group).distinct().toList());
    if (options.canary() != null && groups.remove(options.canary().text())) {
      groups.add(0, options.canary().text());
    }
    return groups.stream()
        .collect(
            Collectors.toMap(
                group -> group,
                group -> (groups.indexOf(group) + options.group() - 1) / options.group()));
  }

  Rollout advance(Rollout rollout, UpgradeStatus status, long nowMillis) {
    now = nowMillis;
    awaited.clear();
    List<Step> steps =
        rollout.steps().stream()
            .map(step -> judge(rollout, step, status.report(step.board())))
            .toList();
    Rollout next = rollout.with(rollout.state(), steps);
    if (next.has(Phase.FAILED) && (next.state() == State.RUNNING || next.state() == State.PAUSED)) {
      next = next.with(State.FAILED, steps);
    } else if (next.state() == State.RUNNING) {
      next =
          next.has(Phase.WAITING) || next.has(Phase.UNDER_WAY)
              ? begin(next, status)
              : next.with(State.DONE, steps);
    }
    waitingSince.keySet().retainAll(awaited);
    return next;
  }

  private Step judge(Rollout rollout, Step step, Optional<BoardReport> report) {
    return switch (step.phase()) {
      case UNDER_WAY -> judgeAttempt(rollout, step, report);
      case DONE -> judgeUpgraded(rollout, step, report);
      case WAITING, FAILED -> step;
    };
  }

  private Step judgeUpgraded(Rollout rollout, Step step, Optional<BoardReport> report) {
    if (runs(step, report)) {
      return step;
    }
    // As a board does that has failed its proof as primary.
    if (rollout.state() == State.FAILED
        && report.filter(own -> own.release().equals(step.from())).isPresent()) {
      return step.in(Phase.WAITING, "");
    }
    return rollout.state() == State.RUNNING && isOverdue(rollout, step)
        ? step.in(
            Phase.FAILED,
            report.isEmpty() ? "it fell silent after its upgrade" : "it no longer runs the release")
        : step;
  }

  private Step judgeAttempt(Rollout rollout, Step step, Optional<BoardReport> report) {
    Stage stage = report.flatMap(own -> own.stageOf(rollout.ticket(step))).orElse(null);
    if (stage == Stage.FAILED) {
      return step.in(
          Phase.FAILED, Objects.requireNonNull(report.orElseThrow().progress()).detail());
    }
    if (runs(step, report)) {
      return step.in(Phase.DONE, "");
    }
    String symptom = report.isEmpty() ? "it was silent" : "it had not finished";
    return isOverdue(rollout, step)
        ? step.in(
            Phase.FAILED,
            "%s at the deadline of %d s"
                .formatted(symptom, rollout.options().deadlineMillis() / 1000))
        : step;
  }

  /** A board that has booted a release on trial names it before it is committed. */
  private static boolean runs(Step step, Optional<BoardReport> report) {
    return report
        .filter(own -> own.release().equals(step.to()))
        .filter(own -> own.progress() == null || own.progress().stage() != Stage.TRYING)
        .isPresent();
  }

  /**
   * Starts one board in each idle chassis of the wave, but none while an upgraded board is in
   * doubt.
   */
  private Rollout begin(Rollout rollout, UpgradeStatus status) {
    List<Step> open = rollout.steps().stream().filter(step -> step.phase() != Phase.DONE).toList();
    int wave = open.stream().mapToInt(Step::wave).min().orElseThrow();
    boolean doubt =
        rollout.steps().stream()
            .anyMatch(
                step -> step.phase() == Phase.DONE && !runs(step, status.report(step.board())));
    if (doubt || isSoaking(rollout, wave)) {
      return rollout;
    }
    Comparator<Step> order =
        Comparator.comparing((Step step) -> step.phase() != Phase.UNDER_WAY)
            .thenComparing(
                step -> status.report(step.board()).filter(BoardReport::leading).isPresent());
    Collection<Step> firsts =
        open.stream()
            .filter(step -> step.wave() == wave)
            .collect(
                Collectors.toMap(
                    step -> step.board().group(), step -> step, BinaryOperator.minBy(order)))
            .values();
    return rollout.with(
        State.RUNNING,
        rollout.steps().stream()
            .map(
                step ->
                    step.phase() == Phase.WAITING && firsts.contains(step)
                        ? step.in(Phase.UNDER_WAY, "")
                        : step)
            .toList());
  }

  private boolean isSoaking(Rollout rollout, int wave) {
    boolean onlyCanary =
        rollout.steps().stream().allMatch(step -> step.wave() == 0 || step.attempt() == 0);
    return wave > 0 && onlyCanary && waited(rollout.id()) < rollout.options().soakMillis();
  }

  private boolean isOverdue(Rollout rollout, Step step) {
    return waited(rollout.ticket(step) + step.board() + step.phase())
        >= rollout.options().deadlineMillis();
  }

  private long waited(String forWhat) {
    awaited.add(forWhat);
    return now - waitingSince.computeIfAbsent(forWhat, any -> now);
  }
}
