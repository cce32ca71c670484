package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import rioja.client.Context;
import rioja.lab.Lab;
import rioja.lab.host.Patience;

@Command(name = "bringup", description = "A cold chassis: transactions, boot time and memory.")
final class BringUpBenchmark extends Benchmark {
  private static final int MOST_TRANSACTIONS = 4100;
  private static final int MOST_MEBIBYTES = 160;
  private static final int BEST_LINK_LOAD = 92;

  /** What Linux's enumerator needs on a like fabric. It is quoted, and not measured here. */
  private static final int LINUX_TRANSACTIONS = 8315;

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    OpenSm.Start other = peer == null ? null : peer.startAndCut(RepairBenchmark.UPLINK).start();
    try (Lab lab = Lab.up(home, SingleChassis.plan())) {
      Tally tally = Tally.of(lab);
      long load = Traffic.in(lab.dump()).maxLinkLoad();
      double mebibytes = peakMebibytes(lab);
      double bootMillis = powerCycle(lab);

      List<Metric> metrics = new ArrayList<>();
      metrics.add(tally.budgeted().atMost(MOST_TRANSACTIONS).beside(LINUX_TRANSACTIONS));
      metrics.addAll(tally.breakdown());
      metrics.add(Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0));
      metrics.add(
          Metric.of("maxLinkLoad", load, "pairs")
              .atMost(BEST_LINK_LOAD)
              .beside(other == null ? null : other.maxLinkLoad()));
      metrics.add(
          Metric.of("bootTime", bootMillis, "ms")
              .beside(other == null ? null : other.upS() * 1000));
      metrics.add(
          Metric.of("residentMemory", Math.max(mebibytes, peakMebibytes(lab)), "MiB")
              .atMost(MOST_MEBIBYTES)
              .beside(other == null ? null : other.peakRssMb()));
      return metrics;
    }
  }

  /** The time from power-on to traffic, for a cold chassis whose boards already know the site. */
  private static double powerCycle(Lab lab) {
    lab.pull(SingleChassis.NAME);
    Stopwatch watch = new Stopwatch(lab);
    lab.insert(SingleChassis.NAME);
    double millis = watch.millisUntilJoined(SingleChassis.ENDPOINTS);
    lab.client().settle(Patience.LIMIT);
    return millis;
  }

  /** The most that either board has had resident since it started. */
  private static double peakMebibytes(Lab lab) throws IOException {
    double peak = 0;
    for (Context.Address board : lab.context().boards()) {
      long pid = Objects.requireNonNull(lab.process(board.name().text()).pid(), "a board died");
      peak = Math.max(peak, Memory.peakResident(pid));
    }
    return peak;
  }
}
