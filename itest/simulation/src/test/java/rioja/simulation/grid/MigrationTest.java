package rioja.simulation.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.simulation.grid.Scenario.agencies;
import static rioja.simulation.grid.Scenario.census;
import static rioja.simulation.grid.Scenario.reasons;
import static rioja.simulation.grid.Scenario.wishing;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import rioja.grid.core.Keys;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;

class MigrationTest {
  private final Scenario grid = new Scenario(2, 2);

  @Test
  void aDrainedAgencyLosesNoWork() {
    JobId id = running();
    grid.drain(grid.agency(0));

    assertThat(reasons(grid.finish(id))).containsExactly(Migration.Reason.DRAINED);
    assertThat(grid.unitsWorked()).isEqualTo(1000);
  }

  @Test
  void anAgencyThatStopsIsNotHandedItsPartBack() {
    JobId id = running();
    grid.agency(0).stopping = true;

    assertThat(reasons(grid.finish(id))).containsExactly(Migration.Reason.DRAINED);
    assertThat(grid.unitsWorked()).isEqualTo(1000);
  }

  @Test
  void largeCheckpointsAreSavedLessOftenOnceTheirAllowanceIsSpent() {
    int bytes = 500_000;
    JobId id = grid.submit(wishing(census(6000, "padding", "" + bytes), Capacity.LEAST, 1, null));
    Set<String> chunks = new HashSet<>();
    grid.region
        .etcd
        .watchers()
        .add(
            key -> {
              if (key.startsWith(Keys.checkpointChunks(id))) {
                chunks.add(key);
              }
            });

    grid.finish(id);

    // 16 MB to begin with, 1 MB for its minute, one that overdraws, and the last.
    assertThat(chunks.size() * bytes).isBetween(16_000_000, 17_000_000 + 2 * bytes);
  }

  @Test
  void aMoveToAnAgencyThatIsTooSmallEndsTheJob() {
    grid.region.addAgency(2, 2);
    grid.world.run(100);
    JobRequest wide =
        wishing(census(40, "bad", "20", "how", "r0w1"), new Capacity(2, 0, 0), null, null);

    assertThat(grid.end(grid.submit(wide)).note())
        .contains("r0w1, which cannot meet the job's demand");
  }

  @Test
  void aMoveKeepsWithinTheLimitOnAgencies() {
    grid.region.addAgency(2, 1);
    grid.drain(grid.agency(0));
    grid.drain(grid.agency(1));
    JobId id =
        grid.submit(wishing(census(400, "bad", "20", "how", "r0w1"), Capacity.LEAST, 1, null));
    grid.region.ask(
        manager -> {
          manager.resume(grid.agency(1).board);
          return id;
        });
    grid.world.run(1000);

    assertThat(grid.agency(1).unitsWorked).isZero();
    assertThat(grid.show(id).note()).contains("only 1 agencies");
    assertThat(reasons(grid.finish(id))).contains(Migration.Reason.ASKED);
  }

  @Test
  void movesUseUpNoneOfAnAgentsTries() {
    JobView job = grid.end(grid.submit(census(40, "bad", "20", "how", "r0w1", "missing", "true")));

    assertThat(job.note()).contains("failed 3 times", "the data is missing");
    assertThat(reasons(job)).filteredOn(Migration.Reason.RETRIED::equals).hasSize(2);
  }

  @Test
  void anAgentThatHangsOnTheLastCoreEndsInErrorAndOtherJobsWait() {
    JobId hung = grid.submit(census(40, "bad", "20", "how", "hang"));
    grid.world.run(1000);
    grid.region.agencies.forEach(agency -> agency.stuckCores = 1);
    grid.world.run(100);
    JobId innocent = grid.submit(census(40));

    assertThat(grid.end(hung).note()).contains("no progress for 60 seconds");
    assertThat(grid.show(innocent).state()).isEqualTo(JobView.State.QUEUED);
    grid.agency(1).stuckCores = 0;
    grid.finish(innocent);
  }

  @Test
  void aKillLosesAtMostOneCheckpointInterval() {
    JobId id = running();
    grid.agency(0).life().kill();

    assertThat(reasons(grid.finish(id))).containsExactly(Migration.Reason.FAILED);
    assertThat(grid.unitsWorked())
        .isBetween(1001L, 1000 + 2 * Agency.CHECKPOINT_MILLIS / World.TICK_MILLIS);
  }

  @Test
  void anOverloadedAgencyGivesItsPartToACalmOne() {
    JobId id = running();
    grid.agency(0).overloaded = true;

    JobView job = grid.finish(id);
    assertThat(reasons(job)).containsExactly(Migration.Reason.OVERLOADED);
    assertThat(agencies(job)).containsExactly("r0w1");
  }

  @Test
  void anIdleAgencyTakesOverTheRestOfAStraggler() {
    grid.agency(0).pace = 1;
    grid.agency(1).pace = 9;
    JobView job = grid.finish(grid.submit(census(10_000)));

    assertThat(reasons(job)).contains(Migration.Reason.STRAGGLER);
    assertThat(grid.unitsWorked()).isEqualTo(10_000);
    assertThat(grid.agency(0).unitsWorked).isLessThan(1300);
  }

  @Test
  void anAgentMovesToItsData() {
    JobView job = grid.finish(grid.submit(census(40, "bad", "20", "how", "r0w1")));

    assertThat(job.parts().get(0).migrations())
        .containsExactly(new Migration("r0w0", "r0w1", Migration.Reason.ASKED, 20));
    assertThat(grid.end(grid.submit(census(40, "bad", "20", "how", "nowhere"))).note())
        .contains("nowhere, which is no agency");
  }

  @ParameterizedTest
  @CsvSource({"throw, unit 20 is bad", "hang, no progress for 60 seconds"})
  void anAgentThatKeepsFailingEndsInError(String how, String message) {
    JobView job = grid.end(grid.submit(census(40, "bad", "20", "how", how)));

    assertThat(job.state()).isEqualTo(JobView.State.ERROR);
    assertThat(job.note()).contains("failed 3 times", message);
  }

  /**
   * Scenario U8, on the writes of the manager, of the agency that is left, and of the one that is
   * reached.
   */
  @ParameterizedTest
  @EnumSource(Life.Blow.class)
  void aBlowAtAnyStepOfAMigrationOrADeliveryLeavesTheResultExact(Life.Blow blow) {
    List<Function<Scenario, Life>> victims =
        List.of(
            each -> each.region.manager().life,
            each -> each.agency(0).life(),
            each -> each.agency(1).life());
    for (Function<Scenario, Life> victim : victims) {
      int moment = 0;
      while (survives(victim, blow, moment)) {
        moment++;
      }
      assertThat(moment).isGreaterThan(3);
    }
  }

  /** Says whether the blow struck. */
  private static boolean survives(Function<Scenario, Life> victim, Life.Blow blow, int moment) {
    Scenario grid = new Scenario(2, 2, 2);
    JobId id = grid.submit(wishing(census(160, "padding", "2000"), Capacity.LEAST, 1, null));
    grid.world.run(500);
    Life life = victim.apply(grid);
    life.doom(blow, moment);
    grid.drain(grid.agency(0));
    grid.finish(id);
    return !life.isDoomed();
  }

  private JobId running() {
    JobId id = grid.submit(wishing(census(1000), Capacity.LEAST, 1, null));
    grid.world.run(2000);
    return id;
  }
}
