package rioja.bench;

import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import rioja.bench.PrimeRange.Count;
import rioja.lab.host.LabException;

/** Jobs that are next to no work, so that their rate is that of the grid itself. */
final class SmallJobs {
  private static final int CLIENTS = 4;
  private static final int NUMBERS = 100;
  private static final int CERTAINTY = 64;

  private SmallJobs() {}

  static List<Metric> measure(Path home, Duration time) {
    try (GridLab lab = GridLab.up(home, List.of(100, 100))) {
      crowd(lab, time); // Warms up the manager and the API.
      long start = System.nanoTime();
      List<Count> jobs = crowd(lab, time);
      double seconds = (System.nanoTime() - start) / 1e9;
      Samples millis = new Samples(jobs.stream().map(job -> job.seconds() * 1e3).toList());
      long wrong = jobs.stream().filter(job -> job.primes() != primesIn(job.range())).count();
      return List.of(
          Metric.of("jobs", jobs.size() / seconds, "per second"),
          Metric.of("responseMedian", millis.median(), "ms"),
          Metric.of("wrongCounts", wrong, "jobs").atMost(0));
    }
  }

  private static List<Count> crowd(GridLab lab, Duration time) {
    long endNanos = System.nanoTime() + time.toNanos();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      List<CompletableFuture<List<Count>>> clients =
          IntStream.range(0, CLIENTS)
              .mapToObj(n -> CompletableFuture.supplyAsync(() -> client(lab, n, endNanos), threads))
              .toList();
      return clients.stream().flatMap(client -> client.join().stream()).toList();
    } catch (CompletionException e) {
      throw new LabException("a small job failed: " + e.getMessage(), e);
    } finally {
      threads.shutdownNow();
    }
  }

  /** Submits each job once it has the result of the last. */
  private static List<Count> client(GridLab lab, int number, long endNanos) {
    List<Count> jobs = new ArrayList<>();
    do {
      long turn = (long) jobs.size() * CLIENTS + number;
      jobs.add(lab.count(new PrimeRange(turn * NUMBERS, NUMBERS), 1));
    } while (System.nanoTime() - endNanos < 0);
    return jobs;
  }

  private static long primesIn(PrimeRange range) {
    return LongStream.rangeClosed(range.from(), range.to())
        .filter(number -> BigInteger.valueOf(number).isProbablePrime(CERTAINTY))
        .count();
  }
}
