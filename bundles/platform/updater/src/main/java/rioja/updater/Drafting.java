package rioja.updater;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Phase;
import rioja.cluster.upgrade.Rollout.State;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Makes a rollout of the boards' plans. */
record Drafting(UpgradeStatus status, List<Calls.Prepared> prepared) {
  static final String CONTROLLER = "nms";

  /** Refuses formats that do not fit, counting the boards that are left out too. */
  List<String> formats() {
    Stream<Formats> live =
        status.boards().stream()
            .map(report -> new Formats(report.release().version(), report.reads(), List.of()));
    return Formats.reconcile(
        Stream.concat(prepared.stream().map(Calls.Prepared::running), live).distinct().toList(),
        prepared.stream().map(Calls.Prepared::next).distinct().toList(),
        Optional.ofNullable(status.rollout()).map(Rollout::formats).orElse(List.of()));
  }

  Rollout upgrade(UpgradeOptions options) {
    plans()
        .filter(plan -> plan.downgrade() && !options.allowDowngrade())
        .findFirst()
        .ifPresent(
            plan -> {
              throw new RefusedException(
                  Reason.CONFLICT,
                  "%s runs %s, so %s is a downgrade; give --allow-downgrade to go ahead"
                      .formatted(plan.board(), plan.from().version(), plan.to().version()));
            });
    return new Rollout(
        UUID.randomUUID().toString(), false, State.RUNNING, options, steps(options), formats());
  }

  /** Boards that are silent now go last, so they neither hold up the others nor are forgotten. */
  Rollout undo(UpgradeOptions options, List<Step> silent) {
    List<Step> steps = new ArrayList<>(steps(options));
    int last = steps.stream().mapToInt(Step::wave).max().orElse(0) + 1;
    silent.forEach(
        step ->
            steps.add(
                new Step(
                    step.board(),
                    last,
                    step.to(),
                    step.from(),
                    step.partner(),
                    Phase.WAITING,
                    0,
                    "")));
    return new Rollout(
        UUID.randomUUID().toString(), true, State.RUNNING, options, steps, formats());
  }

  private List<Step> steps(UpgradeOptions options) {
    Map<String, Integer> waves = Conductor.waves(plans().map(BoardPlan::board).toList(), options);
    return plans()
        .map(
            plan -> {
              boolean there = plan.from().equals(plan.to());
              BoardName partner =
                  options.inPlace() && plan.newJvm().isEmpty() ? null : partner(plan.board());
              return new Step(
                  plan.board(),
                  waves.getOrDefault(plan.board().group(), 0),
                  there ? origin(plan) : plan.from(),
                  plan.to(),
                  partner,
                  there ? Phase.DONE : Phase.WAITING,
                  0,
                  "");
            })
        .toList();
  }

  /**
   * A release that is applied again can still be undone on the boards that took it the first time.
   */
  private ReleaseId origin(BoardPlan plan) {
    return Stream.ofNullable(status.rollout())
        .filter(last -> !last.undoing())
        .flatMap(last -> last.steps().stream())
        .filter(step -> step.board().equals(plan.board()) && step.to().equals(plan.to()))
        .map(Step::from)
        .findAny()
        .orElse(plan.from());
  }

  private @Nullable BoardName partner(BoardName board) {
    return Stream.concat(
            prepared.stream()
                .filter(each -> each.features().contains(CONTROLLER))
                .map(each -> each.plan().board()),
            status.boards().stream()
                .filter(each -> each.features().contains(CONTROLLER))
                .map(BoardReport::board))
        .filter(other -> other.group().equals(board.group()) && !other.equals(board))
        .findAny()
        .orElse(null);
  }

  private Stream<BoardPlan> plans() {
    return prepared.stream().map(Calls.Prepared::plan);
  }
}
