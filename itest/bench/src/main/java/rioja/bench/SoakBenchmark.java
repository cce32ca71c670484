package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.LabException;

@Command(
    name = "soak",
    description =
        "Run faults, upgrades, networks and jobs together on two regions. Exits with 1 if a check"
            + " fails.")
final class SoakBenchmark extends Benchmark {
  /** One kind of work. Each has a thread of its own. */
  interface Load {
    /** Does one piece, and leaves nothing of it under way. */
    void step();

    /** Called once the faults are over and the regions have settled. */
    default void rest() {}

    /**
     * The totals so far.
     *
     * @param longRun whether to require what a short run may never see succeed under faults
     */
    List<Metric> metrics(boolean longRun);
  }

  private static final int WORKERS = 3;

  /** In less time, pools and caches are still filling in the second half. */
  private static final Duration LEAST_FOR_LEVELS = Duration.ofMinutes(10);

  @Option(names = "--duration", paramLabel = "TIME", description = "Under faults. Default: 30m.")
  private Duration duration = Duration.ofMinutes(30);

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Override
  boolean mustMeetLimits() {
    return true;
  }

  /** The first half fills pools and caches, so what grows in the second is a leak. */
  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    LabPlan plan = Sites.plan("soak.yaml").withWorkers(WORKERS).with("rioja.agency.percent=20");
    long start = System.nanoTime();
    Consumer<String> log =
        line ->
            session()
                .note("%5d s  %s".formatted((System.nanoTime() - start) / 1_000_000_000, line));
    try (Lab lab = Lab.up(home, plan)) {
      SplittableRandom random = new SplittableRandom(seed);
      SoakNetworks networks = new SoakNetworks(lab, random.split());
      SoakVerdict verdict = new SoakVerdict(lab, networks, log);
      List<Load> loads =
          List.of(
              new SoakFaults(lab, random.split(), log),
              networks,
              new SoakJobs(lab, random.split(), log),
              new SoakUpgrades(lab, random.split(), log));
      List<Levels> levels = new ArrayList<>();
      for (int half = 1; half <= 2; half++) {
        runTogether(loads, duration.dividedBy(2));
        log.accept("resting after half " + half);
        verdict.settle();
        loads.forEach(Load::rest);
        verdict.judge();
        // With no network left, whatever etcd still holds of one is a leak.
        networks.deleteAll();
        verdict.judge();
        levels.add(Levels.of(lab, SoakFaults::spares, SoakUpgrades.LASTING));
      }
      List<Metric> metrics = new ArrayList<>(verdict.metrics());
      boolean longRun = duration.compareTo(LEAST_FOR_LEVELS) >= 0;
      loads.forEach(load -> metrics.addAll(load.metrics(longRun)));
      if (longRun) {
        metrics.addAll(levels.get(1).against(levels.get(0)));
      } else {
        log.accept("too short to tell whether memory and etcd stay level");
      }
      return metrics;
    }
  }

  private static void runTogether(List<Load> loads, Duration time) {
    long end = System.nanoTime() + time.toNanos();
    AtomicBoolean broken = new AtomicBoolean();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      CompletableFuture.allOf(
              loads.stream()
                  .map(load -> CompletableFuture.runAsync(() -> repeat(load, end, broken), threads))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw new LabException("the soak broke off: " + e.getMessage(), e);
    } finally {
      threads.shutdownNow();
    }
  }

  private static void repeat(Load load, long endNanos, AtomicBoolean broken) {
    try {
      do {
        load.step();
      } while (System.nanoTime() - endNanos < 0 && !broken.get());
    } catch (RuntimeException e) {
      broken.set(true);
      throw e;
    }
  }
}
