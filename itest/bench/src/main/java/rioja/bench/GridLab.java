package rioja.bench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import rioja.client.GridClient;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.host.LabException;
import rioja.platform.Json;

/** A small chassis with warm workers of one core each, on which jobs are timed. */
final class GridLab implements AutoCloseable {
  private static final ObjectMapper JSON = Json.newMapper();
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final long WARM_UP_NUMBERS = 200_000_000;

  /** A trial this many times shorter than the wanted run is long enough to scale up from. */
  private static final int TRIAL_RATIO = 30;

  private static final double MARGIN = 1.2;

  private final Lab lab;
  private final GridClient grid;

  private GridLab(Lab lab) {
    this.lab = lab;
    grid = lab.client().grid();
  }

  /** With one worker for each percentage of a core. They keep the agent once they have it. */
  static GridLab up(Path home, List<Integer> percents, String... settings) {
    LabPlan plan =
        LabPlan.of(Release.locate().example("small"))
            .withWorkers(percents.size())
            .with("rioja.agency.cores=1")
            .with("rioja.agency.lingerMillis=" + PATIENCE.toMillis());
    for (int worker = 0; worker < percents.size(); worker++) {
      plan = plan.with("w%d:rioja.agency.percent=%d".formatted(worker, percents.get(worker)));
    }
    for (String setting : settings) {
      plan = plan.with(setting);
    }
    GridLab up = new GridLab(Lab.up(home, plan));
    try {
      up.count(
          new PrimeRange(PrimeRange.TRILLION, WARM_UP_NUMBERS).times(percents.size()),
          percents.size());
      return up;
    } catch (RuntimeException e) {
      up.close();
      throw e;
    }
  }

  Lab lab() {
    return lab;
  }

  GridClient grid() {
    return grid;
  }

  /** The time runs from the submission until the client has the result. */
  PrimeRange.Count count(PrimeRange range, int nodes) {
    long start = System.nanoTime();
    JobView job = grid.await(grid.submit(range.job(nodes)).id(), PATIENCE);
    if (job.state() != JobView.State.DONE) {
      throw new LabException("job %s is %s: %s".formatted(job.id(), job.state(), job.note()));
    }
    long primes = primesOf(grid, job.id());
    return new PrimeRange.Count(range, primes, (System.nanoTime() - start) / 1e9);
  }

  static long primesOf(GridClient grid, JobId job) {
    try {
      return JSON.readTree(grid.result(job, false)).required("count").asLong();
    } catch (JsonProcessingException e) {
      throw new LabException("the result of job " + job + " is not JSON", e);
    }
  }

  /** Lengthens a range until it takes one worker at least this long, and gives that last run. */
  PrimeRange.Count countAloneFor(Duration length) {
    double wanted = length.toMillis() / 1e3;
    PrimeRange.Count run = count(new PrimeRange(PrimeRange.TRILLION, WARM_UP_NUMBERS), 1);
    while (run.seconds() < wanted) {
      double factor = run.seconds() < wanted / TRIAL_RATIO ? 3 : MARGIN * wanted / run.seconds();
      run = count(run.range().times(factor), 1);
    }
    return run;
  }

  @Override
  public void close() {
    lab.close();
  }
}
