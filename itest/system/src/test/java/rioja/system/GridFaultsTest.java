package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.ResourceTree;
import rioja.lab.LabPlan;
import rioja.platform.BoardName;

@Tag("long")
class GridFaultsTest extends Upgrading {
  @Test
  void theCountIsExactWhileWorkersAndTheManagerFail() {
    // The slow ones cannot finish before the last fault. Then w3 relieves them.
    up(
        LabPlan.of("site.yaml", Sites.USUAL)
            .withWorkers(4)
            .with("rioja.agency.percent=3")
            .with("w3:rioja.agency.percent=100"));
    rioja.ok("agency drain w3");
    Submitted job = Submitted.by(rioja, "primes --from 1 --to 1e10");
    job.await(
        view ->
            view.parts().size() >= 3
                && view.parts().stream().limit(3).allMatch(part -> part.done() > 0));
    CompletableFuture<JsonNode> result = CompletableFuture.supplyAsync(job::result);

    interrupt(job, "w0", "lab kill", "lab start");
    interrupt(job, "w1", "lab freeze", "lab thaw");
    interrupt(job, "w2", "agency drain", "agency resume");
    interrupt(job, "w0", "lab isolate", "lab rejoin");
    assertThat(result).isNotDone();
    BoardName cnms = status().cnms();
    rioja.ok("lab kill", cnms);
    rioja.ok("agency resume w3");

    assertThat(result.join().get("count").asLong()).isEqualTo(455_052_511);
    assertThat(status().cnms()).isNotNull().isNotEqualTo(cnms);
  }

  @Test
  void aJobFinishesWhoeverIsKilledAtWhicheverStep() throws IOException {
    up(LabPlan.of("site.yaml", Sites.USUAL).withWorkers(2));
    Probe.in(home).publish("first");
    for (String step : List.of("saving", "resuming", "merging")) {
      killDuring(
          step,
          pid ->
              lab.processes().stream()
                  .filter(each -> Objects.equals(each.pid(), pid))
                  .findAny()
                  .orElseThrow()
                  .name());
      killDuring(step, pid -> status().cnms().text());
    }
  }

  @Test
  void oneJobSpansTwoRegions() {
    up(LabPlan.ofRegions(2).withWorkers(2));
    InTheLab.eventually(
        () ->
            assertThat(rioja.json(ResourceTree.class, "agency list").neighbours())
                .anyMatch(each -> each.freePower() > 0));

    Submitted job = Submitted.by(rioja, "primes --from 1 --to 1e9");

    assertThat(job.result().get("count").asLong()).isEqualTo(50_847_534);
    assertThat(job.show().parts())
        .filteredOn(part -> part.done() > 0)
        .extracting(part -> String.valueOf(part.region() == null ? part.agency() : part.region()))
        .contains("w0", "r1");
    assertThat(rioja.json(JobView[].class, "job list --region r1"))
        .anyMatch(share -> share.origin() != null);
  }

  @Test
  void anUpgradeDrainsEachAgencyAndResumesThoseThatNoOperatorHadDrained() throws IOException {
    up(LabPlan.of("site.yaml", Sites.LONE).withWorkers(2).with("rioja.updater.steadyMillis=0"));
    rioja.ok("agency drain w1");
    Probe probe = Probe.in(home);
    probe.publish("first");
    Submitted job = probe.submitUntilHalfway();
    List<Long> pids = pids();

    // The first leaves the agency running, so only the updater can have moved the part.
    rioja.ok("upgrade apply --soak 0s", release("1.1.0", successor("rioja.updater")));
    job.awaitAt("w0");
    assertThat(job.moves()).containsExactly(Migration.Reason.DRAINED);
    rioja.ok("upgrade apply --soak 0s", release("1.2.0", successor("rioja.grid.api")));
    probe.open("halfway");

    assertThat(job.result().get("sum").asLong()).isEqualTo(Probe.SUM);
    awaitAllRun(3, "1.2.0");
    assertThat(log("w0")).contains(greeting("rioja.grid.api"));
    assertThat(pids()).isEqualTo(pids);
    assertThat(rioja.ok("agency list")).containsPattern("w0 +ready").containsPattern("w1 +drained");
  }

  private void interrupt(Submitted job, String worker, String fault, String remedy) {
    job.awaitAt(worker);
    rioja.ok(fault, worker);
    job.awaitLeft(worker);
    rioja.ok(remedy, worker);
  }

  /** Drains a job's agency, and kills a process while the agent stands at a step. */
  private void killDuring(String step, LongFunction<String> victim) throws IOException {
    InTheLab.eventually(() -> assertThat(rioja.ok("agency list")).doesNotContain("away"));
    Probe probe = Probe.in(home);
    probe.close("halfway");
    probe.close(step);
    Submitted job = probe.submit("--deadline", "10m");
    if (step.equals("saving")) {
      probe.held();
    } else {
      job.await(view -> view.done() == Probe.HALF);
    }
    BoardName agency = job.show().parts().get(0).agency();
    CompletableFuture<String> drained =
        CompletableFuture.supplyAsync(() -> rioja.ok("agency drain", agency));
    InTheLab.eventually(
        () -> assertThat(rioja.ok("agency list")).containsPattern(agency + " +drain"));
    if (step.equals("merging")) {
      drained.join();
      probe.open("halfway");
    }

    String killed = victim.apply(probe.held());
    lab.kill(killed);
    probe.open(step);
    probe.open("halfway");
    drained.join();
    rioja.ok("agency resume", agency);

    assertThat(job.result().get("sum").asLong()).as(killed + " while " + step).isEqualTo(Probe.SUM);
    lab.start(killed);
    InTheLab.eventually(() -> assertThat(roles().standby()).isNotNull());
  }
}
