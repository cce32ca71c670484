package rioja.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.fabric.PortRef;
import rioja.lab.Lab;
import rioja.lab.host.Patience;
import rioja.platform.RefusedException;
import rioja.twin.Stats;

@Command(name = "repair", description = "One slot uplink is cut: transactions, and what moved.")
final class RepairBenchmark extends Benchmark {
  static final String UPLINK = "c0/sw0:3";

  private static final int MOST_TRANSACTIONS = 300;
  private static final int FLOODS = 5;

  /** Sweeps are not charged, so no periodic one may do a part of the repair. */
  private static final String NO_PERIODIC_SWEEP =
      "rioja.nms.sweepMillis=" + Duration.ofHours(1).toMillis();

  @Option(
      names = "--cut",
      paramLabel = "PORT",
      description = "The uplink: port 0 to 11 of c0/sw0 or c0/sw1. Default: " + UPLINK + ".")
  private PortRef cut = PortRef.parse(UPLINK);

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) {
    String port = uplink();
    OpenSm.LinkFailure other = peer == null ? null : peer.startAndCut(port).linkFailure();
    try (Lab lab = Lab.up(home, SingleChassis.plan().with(NO_PERIODIC_SWEEP))) {
      Traffic before = Traffic.in(lab.dump());
      Tally start = Tally.of(lab);
      Stopwatch watch = new Stopwatch(lab);
      lab.cut(port);
      double millis = watch.millisUntilJoined(SingleChassis.ENDPOINTS);
      lab.client().settle(Patience.LIMIT);
      Tally repair = Tally.of(lab).since(start);
      Traffic after = Traffic.in(lab.dump());

      List<Metric> metrics = new ArrayList<>();
      metrics.add(repair.budgeted().atMost(MOST_TRANSACTIONS));
      metrics.addAll(repair.breakdown());
      metrics.add(
          Metric.of("repairTime", millis, "ms").beside(other == null ? null : other.upS() * 1000));
      metrics.add(
          Metric.of("routeChanges", repair.twin().routeChanges(), "entries")
              .beside(other == null ? null : other.entriesChanged()));
      metrics.add(Metric.of("brokenPairs", before.brokenPairs(after), "pairs"));
      metrics.add(Metric.of("intactPairsMoved", before.intactPairsMoved(after), "pairs").atMost(0));
      metrics.add(Metric.of("idleSweepChanges", idleSweep(lab), "changes").atMost(0));
      metrics.addAll(underAFlood(lab));
      metrics.add(Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0));
      return metrics;
    }
  }

  /** Takes turns with the same on a quiet board, whose code is then as warm. */
  private List<Metric> underAFlood(Lab lab) {
    List<Double> quiet = new ArrayList<>();
    List<Double> flooded = new ArrayList<>();
    double answers = 0;
    try (Flood flood = new Flood(lab)) {
      for (int turn = 0; turn < FLOODS; turn++) {
        // It also lets the board finish with the requests that it has.
        lab.client().settle(Patience.LIMIT);
        quiet.add(timeCut(lab, 2 * turn + 1));
        flood.resume();
        long before = flood.answers();
        flooded.add(timeCut(lab, 2 * turn + 2));
        answers += (double) (flood.answers() - before);
        flood.pause();
      }
    }
    double seconds = flooded.stream().mapToDouble(millis -> millis / 1000).sum();
    return List.of(
        Metric.of("repairTimeUnderFlood", new Samples(flooded).median(), "ms")
            .beside(new Samples(quiet).median()),
        Metric.of("floodAnswers", answers / seconds, "per second"));
  }

  private double timeCut(Lab lab, int slotsFurther) {
    Stopwatch watch = new Stopwatch(lab);
    lab.cut(cut.device().port((cut.number() + slotsFurther) % SingleChassis.SLOTS).toString());
    return watch.millisUntilJoined(SingleChassis.ENDPOINTS);
  }

  private String uplink() {
    for (int plane = 0; plane < SingleChassis.PLANES; plane++) {
      String port = SingleChassis.central(plane, cut.number());
      if (cut.number() < SingleChassis.SLOTS && port.equals(cut.toString())) {
        return port;
      }
    }
    throw new RefusedException(
        RefusedException.Reason.BAD_INPUT,
        cut + " is not a slot uplink; name port 0 to 11 of c0/sw0 or c0/sw1");
  }

  /** The entries changed and ports reset by one more sweep and audit. */
  private static long idleSweep(Lab lab) {
    Stats before = lab.stats();
    lab.client().settle(Patience.LIMIT);
    Stats idle = lab.stats().since(before);
    return idle.routeChanges() + idle.portResets();
  }
}
