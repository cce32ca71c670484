package rioja.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.platform.RefusedException;

@Command(
    name = "failover",
    description = "The primary is killed or frozen: the time until the standby handles a hot-plug.")
final class FailoverBenchmark extends Benchmark {
  private static final int MOST_RUNS = 1000;
  private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(1);

  /** How long both managers, ours or the peer's, run undisturbed before a timed fault. */
  private static final Duration HOLD = Duration.ofSeconds(5);

  @Option(names = "--runs", paramLabel = "N", description = "Of each fault. Default: 20.")
  private int runs = 20;

  @Option(
      names = "--idle",
      paramLabel = "TIME",
      description = "How long to watch for false takeovers. Default: 10m.")
  private Duration idle = Duration.ofMinutes(10);

  @Option(
      names = "--heartbeat",
      paramLabel = "TIME",
      description = "The boards' rioja.role.heartbeatMillis. Default: 20ms.")
  private Duration heartbeat = Duration.ofMillis(20);

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "The boards' rioja.role.timeoutMillis. Default: 80ms.")
  private Duration timeout = Duration.ofMillis(80);

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) {
    LabPlan plan = plan();
    List<OpenSm.Handover> others =
        peer == null ? List.of() : peer.handovers(runs, HOLD, session()::note);
    List<Metric> metrics = new ArrayList<>();
    try (Lab lab = Lab.up(home, plan)) {
      Drill drill = new Drill(lab);
      for (Drill.Fault fault : Drill.Fault.values()) {
        metrics.addAll(series(drill, fault).metrics(others));
      }
      session().note("idle for " + idle.toSeconds() + " s");
      metrics.add(Metric.of("falseTakeovers", drill.idle(idle), "takeovers").atMost(0));
      metrics.add(Metric.of("unplannedTakeovers", drill.unplannedTakeovers(), "takeovers"));
      metrics.add(Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0));
    }
    metrics.add(Metric.of("runs", runs, "runs").beside(peer == null ? null : others.size()));
    metrics.add(Metric.of("idleTime", idle.toMillis() / 1000.0, "s"));
    metrics.add(Metric.of("heartbeat", heartbeat.toMillis(), "ms"));
    metrics.add(Metric.of("timeout", timeout.toMillis(), "ms"));
    return metrics;
  }

  /** A hot-plug changes routes of its own, so each run has a takeover without one as well. */
  private Takeovers series(Drill drill, Drill.Fault fault) {
    List<Drill.HotPlug> hotPlugs = new ArrayList<>();
    long routeChanges = 0;
    for (int run = 1; run <= runs; run++) {
      routeChanges += drill.takeOver(fault).routeChanges();
      Drill.HotPlug timed = drill.takeOverAndHotPlug(fault, HOLD);
      hotPlugs.add(timed);
      session().note("%s %d of %d: %.0f ms".formatted(fault.label(), run, runs, timed.millis()));
    }
    return new Takeovers(fault, hotPlugs, routeChanges);
  }

  private LabPlan plan() {
    require(runs >= 1 && runs <= MOST_RUNS, "--runs is 1 to " + MOST_RUNS + ", not " + runs);
    require(
        !heartbeat.isZero() && timeout.compareTo(heartbeat.multipliedBy(3)) >= 0,
        "--heartbeat must be at least 1ms, and --timeout at least three times that");
    require(timeout.compareTo(LONGEST_TIMEOUT) <= 0, "--timeout is at most 1m");
    return SingleChassis.plan()
        .with("rioja.role.heartbeatMillis=" + heartbeat.toMillis())
        .with("rioja.role.timeoutMillis=" + timeout.toMillis());
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, complaint);
    }
  }
}
