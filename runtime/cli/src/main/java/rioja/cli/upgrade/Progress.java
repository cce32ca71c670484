package rioja.cli.upgrade;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cli.RiojaCommand;
import rioja.cli.Session;
import rioja.cli.Table;
import rioja.client.UpgradeClient;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Phase;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.platform.BoardName;

/** Tells of a rollout: a line on standard error for each change, and then the result. */
final class Progress {
  private final Session session;
  private final UpgradeClient client;
  private final Map<BoardName, String> told = new HashMap<>();

  Progress(Session session, UpgradeClient client) {
    this.session = session;
    this.client = client;
  }

  /** Gives the exit status. */
  int show(Rollout begun, boolean wait) {
    Rollout last = wait ? client.follow(begun, this::tell) : begun;
    session.print(last, () -> summary(last));
    return !wait || last.state() == Rollout.State.DONE ? RiojaCommand.DONE : RiojaCommand.FAILED;
  }

  static String table(UpgradeStatus status) {
    Optional<Rollout> rollout = Optional.ofNullable(status.rollout());
    Map<BoardName, Step> steps = new LinkedHashMap<>();
    rollout.ifPresent(present -> present.steps().forEach(step -> steps.put(step.board(), step)));
    List<BoardName> boards =
        Stream.concat(steps.keySet().stream(), status.boards().stream().map(BoardReport::board))
            .distinct()
            .toList();
    return Table.of(boards)
            .column("BOARD", board -> board)
            .column(
                "RUNS",
                board ->
                    status
                        .report(board)
                        .map(report -> report.release().toString())
                        .orElse("silent"))
            .column(
                "FEATURES",
                board ->
                    status
                        .report(board)
                        .map(report -> String.join(",", report.features()))
                        .orElse(null))
            .column(
                "WAVE", board -> Optional.ofNullable(steps.get(board)).map(Step::wave).orElse(null))
            .column(
                "STEP",
                board ->
                    Optional.ofNullable(steps.get(board))
                        .map(step -> describe(step, status))
                        .orElse(null))
        + "\n"
        + rollout.map(Progress::summary).orElse("This region has had no upgrade.");
  }

  private void tell(UpgradeStatus status) {
    Rollout rollout = Objects.requireNonNull(status.rollout());
    for (Step step : rollout.steps()) {
      String text = describe(step, status);
      if (step.phase() != Phase.WAITING && !text.equals(told.put(step.board(), text))) {
        session.note(
            "[%d/%d] %s: %s".formatted(done(rollout), rollout.steps().size(), step.board(), text));
      }
    }
  }

  private static String describe(Step step, UpgradeStatus status) {
    if (step.phase() != Phase.UNDER_WAY) {
      return Table.show(step.phase());
    }
    String ticket = Objects.requireNonNull(status.rollout()).ticket(step);
    boolean handingOver =
        status
            .report(step.board())
            .flatMap(report -> report.stageOf(ticket))
            .equals(Optional.of(BoardReport.Stage.HANDING_OVER));
    return handingOver ? "handing over to " + step.partner() : "installing " + step.to().version();
  }

  private static String summary(Rollout rollout) {
    String state =
        rollout.state() == Rollout.State.FAILED
            ? "has failed"
            : "is " + Table.show(rollout.state());
    return "The upgrade %s: %d of %d boards are done."
            .formatted(state, done(rollout), rollout.steps().size())
        + rollout.failures().stream()
            .map(failure -> "\n" + Table.show(failure))
            .collect(Collectors.joining());
  }

  private static long done(Rollout rollout) {
    return rollout.steps().stream().filter(step -> step.phase() == Phase.DONE).count();
  }
}
