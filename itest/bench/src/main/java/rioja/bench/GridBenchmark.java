package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.http.documents.Problem;

@Command(
    name = "grid",
    description = "Count primes on real workers: speed-ups, migration, kills and small jobs.")
final class GridBenchmark extends Benchmark {
  private static final Duration LONGEST = Duration.ofMinutes(10);
  private static final int MOST_RUNS = 100;

  /** Each has a lab of its own. */
  private enum Trial {
    CORES,
    LIMITED,
    SPEEDS,
    FAULTS,
    SMALL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--length",
      paramLabel = "TIME",
      description = "The least time that a range takes one worker. Default: 60s.")
  private Duration length = Duration.ofSeconds(60);

  @Option(names = "--runs", paramLabel = "N", description = "Drains, and kills. Default: 10.")
  private int runs = 10;

  @Option(
      names = "--only",
      paramLabel = "TRIAL",
      split = ",",
      description = "Some of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Trial> trials = List.of(Trial.values());

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    if (length.toSeconds() < 1 || length.compareTo(LONGEST) > 0) {
      throw Problem.Kind.BAD_INPUT.because("--length is 1s to " + LONGEST.toMinutes() + "m");
    }
    if (runs < 1 || runs > MOST_RUNS) {
      throw Problem.Kind.BAD_INPUT.because("--runs is 1 to " + MOST_RUNS);
    }
    List<Metric> metrics = new ArrayList<>();
    for (Trial trial : trials.stream().distinct().toList()) {
      List<Metric> figures =
          run(trial, home).stream().map(each -> each.within(trial.toString())).toList();
      // The trials are long, and one that fails must not take the earlier ones' figures with it.
      session().note(table(figures));
      metrics.addAll(figures);
    }
    return metrics;
  }

  private List<Metric> run(Trial trial, Path home) throws IOException {
    SpeedUps speedUps = new SpeedUps(home, length);
    return switch (trial) {
      case CORES -> speedUps.onRealCores(Primesieve.find(session()::note));
      case LIMITED -> speedUps.onLimitedWorkers();
      case SPEEDS -> speedUps.onUnequalWorkers();
      case FAULTS -> WorkerFaults.measure(home, runs);
      case SMALL -> SmallJobs.measure(home, length.dividedBy(4));
    };
  }
}
