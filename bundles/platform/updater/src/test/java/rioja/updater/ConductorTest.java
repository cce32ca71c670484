package rioja.updater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.BoardReport.Stage;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Phase;
import rioja.cluster.upgrade.Rollout.State;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.fabric.ChassisName;
import rioja.platform.BoardName;

class ConductorTest {
  private static final ReleaseId OLD = new ReleaseId("1.0.0", "a".repeat(64));
  private static final ReleaseId NEW = new ReleaseId("2.0.0", "b".repeat(64));
  private static final UpgradeOptions OPTIONS =
      new UpgradeOptions(new ChassisName("c2"), 2, false, false, 60_000, 10_000);

  private final Map<BoardName, BoardReport> reports = new LinkedHashMap<>();
  private Conductor conductor = new Conductor();
  private Rollout rollout;
  private long now;

  @BeforeEach
  void planFourChassis() {
    IntStream.range(0, 8).forEach(n -> report("c" + n / 2 + "/ctl" + n % 2, OLD, null));
    Map<String, Integer> waves = Conductor.waves(List.copyOf(reports.keySet()), OPTIONS);
    List<Step> steps =
        reports.keySet().stream()
            .map(
                board ->
                    new Step(board, waves.get(board.group()), OLD, NEW, null, Phase.WAITING, 0, ""))
            .toList();
    rollout = new Rollout("id", false, State.RUNNING, OPTIONS, steps, List.of());
  }

  @Test
  void theCanaryGoesFirstThenGroupsAndInEachChassisTheStandby() {
    List<List<String>> rounds = new ArrayList<>();
    while (rollout.state() == State.RUNNING) {
      rounds.add(after(10_000));
      underWay().forEach(board -> report(board, NEW, Stage.COMMITTED));
    }

    assertThat(rounds)
        .map(List::toString)
        .containsExactly(
            "[c2/ctl1]",
            "[c2/ctl0]",
            "[]",
            "[c0/ctl1, c1/ctl1]",
            "[c0/ctl0, c1/ctl0]",
            "[c3/ctl1]",
            "[c3/ctl0]",
            "[]");
    assertThat(rollout.state()).isEqualTo(State.DONE);
  }

  @Test
  void aSilentCanaryFailsAtTheDeadlineWhichASuccessorCountsAfresh() {
    after(0);
    reports.remove(new BoardName("c2/ctl1"));
    after(0);
    conductor = new Conductor();

    assertThat(List.of(after(59_000), after(59_000))).containsOnly(List.of("c2/ctl1"));
    assertThat(after(1000)).isEmpty();
    assertThat(rollout.failures())
        .containsExactly("c2/ctl1: it was silent at the deadline of 60 s");
    assertThat(rollout.steps()).filteredOn(step -> step.attempt() > 0).hasSize(1);
    assertThat(rollout.state()).isEqualTo(State.FAILED);
  }

  @Test
  void aBoardThatFallsSilentAfterItsCommitHoldsUpTheRest() {
    finishTheCanary();
    reports.remove(new BoardName("c2/ctl1"));

    assertThat(List.of(after(0), after(30_000), after(30_000))).allMatch(List::isEmpty);
    assertThat(rollout.failures()).containsExactly("c2/ctl1: it fell silent after its upgrade");
  }

  @Test
  void aReleaseOnTrialIsNotDoneAndOneFailureLetsTheOthersOfItsGroupFinishOnly() {
    finishTheCanary();
    after(10_000);
    report("c0/ctl1", OLD, Stage.FAILED);
    report("c1/ctl1", NEW, Stage.TRYING);

    assertThat(after(0)).containsExactly("c1/ctl1");
    assertThat(rollout.atRest()).isFalse();
    report("c1/ctl1", NEW, Stage.COMMITTED);
    assertThat(after(0)).isEmpty();
    assertThat(rollout.state()).isEqualTo(State.FAILED);
  }

  @Test
  void releasesMustReadAllThatTheRegionHasStoredOrWillStore() {
    Formats first = new Formats("1", List.of("records/1"), List.of("records/1"));
    Formats reading = new Formats("2", List.of("records/1", "records/2"), List.of("records/1"));
    Formats writing =
        new Formats(
            "3", List.of("records/1", "records/2", "acme/1"), List.of("records/2", "acme/1"));

    List<String> written = Formats.reconcile(List.of(reading), List.of(writing), List.of());

    assertThat(written).containsExactly("acme/1", "records/1", "records/2");
    assertThatThrownBy(() -> Formats.reconcile(List.of(first), List.of(writing), List.of()))
        .hasMessageContaining("would store");
    assertThatThrownBy(() -> Formats.reconcile(List.of(reading), List.of(first), written))
        .hasMessageContaining("has stored");
    assertThat(Formats.reconcile(List.of(first), List.of(writing), written))
        .as("a spare that is behind")
        .isEqualTo(written);
  }

  @Test
  void anUndoKeepsSilentBoardsAndASecondApplyKeepsWhereEachCameFrom() {
    finishTheCanary();
    Formats none = new Formats("", List.of(), List.of());
    List<Calls.Prepared> again =
        Stream.of("c2/ctl0", "c2/ctl1")
            .map(name -> new BoardPlan(new BoardName(name), NEW, NEW, false, List.of(), List.of()))
            .map(plan -> new Calls.Prepared(plan, List.of("nms"), none, none))
            .toList();
    Drafting drafting = new Drafting(new UpgradeStatus(rollout, List.of()), again);

    assertThat(drafting.upgrade(OPTIONS).steps())
        .allMatch(
            step ->
                step.from().equals(OLD) && step.phase() == Phase.DONE && step.partner() != null);
    assertThat(drafting.undo(OPTIONS, rollout.steps().subList(0, 1)).steps())
        .last()
        .isEqualTo(new Step(new BoardName("c0/ctl0"), 1, NEW, OLD, null, Phase.WAITING, 0, ""));
  }

  private void finishTheCanary() {
    for (int board = 0; board < 2; board++) {
      report(after(0).get(0), NEW, Stage.COMMITTED);
    }
    after(0);
  }

  private List<String> after(long millis) {
    now += millis;
    rollout =
        conductor.advance(rollout, new UpgradeStatus(rollout, List.copyOf(reports.values())), now);
    return underWay();
  }

  private List<String> underWay() {
    return rollout.steps().stream()
        .filter(step -> step.phase() == Phase.UNDER_WAY)
        .map(step -> step.board().text())
        .toList();
  }

  private void report(String name, ReleaseId release, Stage stage) {
    BoardName board = new BoardName(name);
    reports.put(
        board,
        new BoardReport(
            board,
            release,
            List.of(),
            List.of(),
            name.endsWith("ctl0"),
            stage == null ? null : new BoardReport.Progress("id.1", stage, "cause")));
  }
}
