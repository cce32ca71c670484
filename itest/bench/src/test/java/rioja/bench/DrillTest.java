package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;

@Tag("long")
class DrillTest {
  @Test
  void onlyATakeoverThatTheDrillDidNotCauseIsUnplanned(@TempDir Path home) {
    LabPlan plan = LabPlan.of(Release.locate().example("dual-star"));
    try (Lab lab = Lab.up(home, plan.with("rioja.role.timeoutMillis=3000"))) {
      Drill drill = new Drill(lab);
      drill.takeOver(Drill.Fault.KILL);
      assertThat(drill.unplannedTakeovers()).isZero();

      lab.client().chassis().switchover();
      drill.idle(Duration.ZERO);

      assertThat(drill.unplannedTakeovers()).isEqualTo(1);
    }
  }
}
