package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.PartView;
import rioja.platform.BoardName;

class WorkerFaultsTest {
  private static final BoardName W0 = new BoardName("w0");
  private static final BoardName W1 = new BoardName("w1");
  private static final Migration MOVE = new Migration("w0", "w1", Migration.Reason.DRAINED, 40);

  @Test
  void aPauseEndsOnlyWithWorkThatTheOtherWorkerHasSaved() {
    assertThat(seen(40, PartView.State.RUNNING, W0).isSavedAwayFrom(W0)).isFalse();
    assertThat(seen(40, PartView.State.WAITING, null).isSavedAwayFrom(W0)).isFalse();
    assertThat(seen(40, PartView.State.SENT, W1, MOVE).isSavedAwayFrom(W0)).isFalse();
    assertThat(seen(41, PartView.State.RUNNING, W1, MOVE).isSavedAwayFrom(W0)).isTrue();
  }

  private static WorkerFaults.Sighting seen(
      long done, PartView.State state, BoardName agency, Migration... moves) {
    return new WorkerFaults.Sighting(
        new PartView(0, 100, done, state, agency, null, List.of(moves)), 0);
  }
}
