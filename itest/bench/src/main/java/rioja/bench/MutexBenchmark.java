package rioja.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Jvm;
import rioja.lab.host.LabException;
import rioja.lab.host.Loopback;
import rioja.platform.Json;
import rioja.platform.RefusedException;

/** The experiment of the paper on token-asking mutual exclusion. */
@Command(
    name = "mutex",
    description = {
      "Ten regions compete for a lock over loopback: messages and response time of each provider,"
          + " and the token's hand-overs beside those of etcd's own lock.",
      "Takes about three minutes."
    },
    footer = {"%nExample:", "  rioja bench mutex --intervals 10,200 --plot mutex.svg"})
final class MutexBenchmark extends Benchmark {
  private static final int BUSIEST_MILLIS = 10;
  private static final double MOST_MESSAGES = 2.2;
  private static final int LEAST_LEAD = 3;
  private static final int LONGEST_MILLIS = 60_000;
  private static final int MOST_ENTRIES = 100_000;

  @Option(
      names = "--intervals",
      paramLabel = "MS",
      split = ",",
      defaultValue = "10,20,50,100,200,500,1000",
      description = "The mean pauses between a root's turns. Default: ${DEFAULT-VALUE}.")
  private List<Integer> intervals = new ArrayList<>();

  @Option(
      names = "--entries",
      paramLabel = "N",
      description = "Counted for each provider at each interval. Default: ${DEFAULT-VALUE}.")
  private int entries = 100;

  @Option(
      names = "--round",
      paramLabel = "TIME",
      description = "The length of each round with empty sections. Default: 2s.")
  private Duration round = Duration.ofSeconds(2);

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the network and the pauses. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(names = "--plot", paramLabel = "FILE", description = "Draw the curves there, as SVG.")
  private @Nullable Path plot;

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    checkOptions();
    MutexTrial.Outcome outcome;
    try (EtcdCluster etcd = EtcdCluster.start(home.resolve("etcd"), 1)) {
      // Past the lab's relay, which would slow etcd down.
      URI direct = Loopback.url(etcd.members().get(0).service().port());
      List<Integer> rising = intervals.stream().distinct().sorted().toList();
      outcome = run(new MutexTrial(direct, rising, entries, round.toMillis(), seed), home);
    }
    if (plot != null) {
      Files.writeString(plot, new MutexPlot(outcome.points()).svg());
    }
    return metrics(outcome);
  }

  static List<Metric> metrics(MutexTrial.Outcome outcome) {
    List<Metric> metrics = new ArrayList<>();
    for (MutexTrial.Point point : outcome.points()) {
      Metric messages = Metric.fine("messages", point.messagesPerEntry(), "per entry");
      boolean judged = point.provider().equals("token") && point.intervalMillis() == BUSIEST_MILLIS;
      String group = point.provider() + "." + point.intervalMillis() + "ms";
      metrics.add((judged ? messages.atMost(MOST_MESSAGES) : messages).within(group));
      metrics.add(Metric.of("response", point.meanMillis(), "ms").within(group));
      metrics.add(Metric.of("deviation", point.deviationMillis(), "ms").within(group));
    }
    double ours = requireNonNull(outcome.rates().get("token"));
    double theirs = outcome.etcdLockRate();
    for (String provider : MutexTrial.PROVIDERS) {
      double rate = requireNonNull(outcome.rates().get(provider));
      metrics.add(Metric.of("handOvers", rate, "per second").beside(theirs).within(provider));
    }
    metrics.add(Metric.fine("token.handOverLead", ours / theirs, "times etcd's lock"));
    metrics.add(
        Metric.of("token.handOverTime", 1e6 / ours, "us")
            .beside(1e6 / theirs)
            .atMost(1e6 / theirs / LEAST_LEAD));
    metrics.add(Metric.of("epochChanges", outcome.epochChanges(), "epochs"));
    metrics.add(Metric.of("exclusionViolations", outcome.violations(), "entries").atMost(0));
    return metrics;
  }

  private void checkOptions() {
    require(
        !intervals.isEmpty()
            && intervals.stream().allMatch(each -> each >= 1 && each <= LONGEST_MILLIS),
        "--intervals are 1 to " + LONGEST_MILLIS + " ms each");
    require(entries >= 1 && entries <= MOST_ENTRIES, "--entries is 1 to " + MOST_ENTRIES);
    require(
        round.toMillis() >= 100 && round.toMillis() <= LONGEST_MILLIS, "--round is 100ms to 1m");
    if (plot != null) {
      Path folder = plot.toAbsolutePath().getParent();
      require(
          folder != null
              && Files.isDirectory(folder)
              && Files.isWritable(folder)
              && !Files.isDirectory(plot),
          "--plot cannot write " + plot);
    }
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, rule);
    }
  }

  /** In a JVM with a board's collector and compiler, and the memory of ten boards. */
  private static MutexTrial.Outcome run(MutexTrial trial, Path home) throws IOException {
    ObjectMapper json = Json.newMapper();
    json.writeValue(home.resolve(MutexProcess.TRIAL).toFile(), trial);
    List<String> command =
        List.of(
            Jvm.java(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xmn80m",
            "-Xms560m",
            "-Xmx960m",
            "-XX:MetaspaceSize=96m",
            "-cp",
            FlatClassPath.of(Release.locate()),
            MutexProcess.class.getName(),
            home.toString());
    Path outcome = home.resolve(MutexProcess.OUTCOME);
    try (Child roots = new Child("the roots", command, home.resolve("roots.log"))) {
      roots.start();
      // Each of its own waits has a limit.
      roots.pid().ifPresent(pid -> ProcessHandle.of(pid).ifPresent(it -> it.onExit().join()));
      if (!Files.exists(outcome)) {
        throw new LabException("the roots failed: " + Child.lastWords(roots.log()));
      }
    }
    return json.readValue(outcome.toFile(), MutexTrial.Outcome.class);
  }
}
