package rioja.updater;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.platform.BoardName;

/** What etcd should hold, given what it holds and what some board remembers. */
class EnrolmentTest {
  private final Enrolment first =
      Enrolment.none(new BoardName("c0/ctl1")).with(List.of("a1", "a2"));
  private final Enrolment awaited = first.vacated();
  private final Enrolment spare = awaited.with(List.of("b1"));

  @Test
  void aReplacementRevokesEveryCertificateOfTheBoardForGood() {
    assertThat(awaited.revoked()).containsExactly("a1", "a2");
    assertThat(awaited.with(List.of("a2")).vacant()).isTrue();
  }

  @Test
  void theDeadBoardsOwnCopyUndoesNothing() {
    assertThat(awaited.merged(first)).isEqualTo(awaited);
    assertThat(spare.merged(first)).isEqualTo(spare);
    assertThat(spare.merged(awaited)).isEqualTo(spare);
  }

  @Test
  void aSnapshotFromBeforeOrAmidAReplacementIsBroughtUpToDate() {
    assertThat(first.merged(spare)).isEqualTo(spare);
    assertThat(awaited.merged(spare)).isEqualTo(spare);
    assertThat(first.merged(awaited)).isEqualTo(awaited);
  }

  @Test
  void aSnapshotFromBeforeARenewalLearnsOfIt() {
    Enrolment early = Enrolment.none(first.board()).with(List.of("a1"));

    assertThat(early.merged(first)).isEqualTo(first);
    assertThat(first.merged(early)).isEqualTo(first);
  }

  @Test
  void aSpareThatWasInServiceOnABenchCannotVouchForItself() {
    Enrolment onTheBench = Enrolment.none(first.board()).with(List.of("b1"));

    assertThat(first.merged(onTheBench)).isEqualTo(first);
    assertThat(awaited.merged(onTheBench)).isEqualTo(awaited);
  }
}
