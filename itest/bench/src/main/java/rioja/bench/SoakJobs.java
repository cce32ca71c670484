package rioja.bench;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import rioja.client.GridClient;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.lab.Lab;
import rioja.platform.RefusedException;

/** Counts primes in both regions at once, and holds each count against the known one. */
final class SoakJobs implements SoakBenchmark.Load {
  private static final long BILLION = 1_000_000_000;
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final int MOST_NODES = 2;

  /** How many primes there are up to each multiple of a billion. */
  private static final List<Long> PRIMES =
      List.of(
          0L,
          50_847_534L,
          98_222_287L,
          144_449_537L,
          189_961_812L,
          234_954_223L,
          279_545_368L,
          323_804_352L,
          367_783_654L,
          411_523_195L,
          455_052_511L);

  private record Submitted(GridClient grid, JobId id, long primes) {}

  private final List<GridClient> grids;
  private final SplittableRandom random;
  private final Consumer<String> log;
  private int right;
  private int wrong;
  private int migrations;

  SoakJobs(Lab lab, SplittableRandom random, Consumer<String> log) {
    grids = lab.regions().stream().map(name -> lab.client(name).grid()).toList();
    this.random = random;
    this.log = log;
  }

  @Override
  public void step() {
    Stopwatch.rest(PAUSE);
    grids.stream().flatMap(grid -> submit(grid).stream()).toList().forEach(this::check);
  }

  @Override
  public List<Metric> metrics(boolean longRun) {
    return List.of(
        Metric.of("jobsRight", right, "jobs").atLeast(1),
        Metric.of("jobsWrongOrUnfinished", wrong, "jobs").atMost(0),
        Metric.of("migrations", migrations, "moves").atLeastIf(longRun, 1));
  }

  /** Nothing is promised of a job whose submission was not answered. */
  private Optional<Submitted> submit(GridClient grid) {
    int first = random.nextInt(PRIMES.size() - 2);
    int last = first + random.nextInt(1, 3);
    PrimeRange range = new PrimeRange(first * BILLION + 1, (last - first) * BILLION);
    try {
      JobId id = grid.submit(range.job(MOST_NODES)).id();
      return Optional.of(new Submitted(grid, id, PRIMES.get(last) - PRIMES.get(first)));
    } catch (RefusedException e) {
      if (!Outages.explain(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private void check(Submitted job) {
    JobView end = Outages.outlast(() -> job.grid().await(job.id(), PATIENCE));
    migrations += end.parts().stream().mapToInt(part -> part.migrations().size()).sum();
    long counted =
        end.state() == JobView.State.DONE
            ? Outages.outlast(() -> GridLab.primesOf(job.grid(), job.id()))
            : -1;
    if (counted == job.primes()) {
      right++;
    } else {
      wrong++;
      log.accept(
          "WRONG: job %s is %s (%s), with %d primes for %d"
              .formatted(job.id(), end.state(), end.note(), counted, job.primes()));
    }
  }
}
