package rioja.cli.lab;

import java.io.IOException;
import rioja.client.GridClient;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.Migration;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;
import rioja.platform.BoardName;
import rioja.platform.Json;

/** The demo's chapter on the grid. */
final class GridTour {
  /** As the tables of primes give it. */
  private static final long PRIMES_UP_TO_1E10 = 455_052_511;

  private static final BoardName DRAINED = new BoardName("w0");

  private final GridClient grid;
  private final Narrator narrator;

  GridTour(Lab lab, Narrator narrator) {
    grid = lab.client().grid();
    this.narrator = narrator;
  }

  /** The workers are held back, so that on any machine the job lasts until one is drained. */
  static LabPlan equip(LabPlan plan) {
    return plan.withWorkers(2)
        .with("w0:rioja.agency.percent=25")
        .with("w1:rioja.agency.percent=50");
  }

  void take() throws IOException {
    narrator.chapter("A job", "Two more boards are agencies. They count the primes up to 10^10.");
    narrator.run("agency list");
    narrator.run("job submit primes --from 1 --to 1e10");
    JobId id = grid.jobs().get(0).id();
    Patience.await(
        "the job's first checkpoints",
        () ->
            grid.job(id).parts().stream()
                .anyMatch(part -> DRAINED.equals(part.agency()) && part.done() > 0));
    narrator.say("In the middle of it, " + DRAINED + " is asked to leave.");
    narrator.run("agency drain", DRAINED);
    narrator.run("job show", id);
    narrator.run("job wait", id);
    narrator.check(
        grid.job(id).parts().stream()
            .flatMap(part -> part.migrations().stream())
            .anyMatch(move -> move.reason() == Migration.Reason.DRAINED),
        "its part went on from its checkpoint, on the other board");
    long count = Json.newMapper().readTree(grid.result(id, false)).path("count").asLong();
    narrator.check(count == PRIMES_UP_TO_1E10, "the count is right: " + count);
    narrator.run("agency resume", DRAINED);
  }
}
