package rioja.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.LabException;
import rioja.platform.BoardName;

/**
 * The test from the paper on RapidIO cluster management. Rioja's boards program the tables and run
 * their link test; the times are those of the twin's link model, and say nothing about silicon.
 */
@Command(
    name = "directio",
    description = "Modelled DirectIO throughput: 3 hops inside a chassis, and 6 across two.")
final class DirectIoBenchmark extends Benchmark {
  private static final int SMALLEST_BYTES = 256;
  private static final int TRANSFERS = 2;
  private static final BoardName SENDER = new BoardName("c0/ctl0");
  private static final BoardName NEIGHBOUR = new BoardName("c0/ctl1");
  private static final BoardName REMOTE = new BoardName("c1/ctl0");

  private static final String SITE =
      """
      format: 1
      idSize: 16
      linkMode: 4x 2.5 Gbaud
      templates:
        chain:
          switches:
            sw0..2: {chip: CPS-1848, ports: 0..2}
          controllers:
            ctl0..1: 0x00
          links:
            - [sw0:0, ctl0]
            - [sw0:1, sw1:0]
            - [sw1:1, sw2:0]
            - [sw2:1, ctl1]
          bridges: [sw2:2]
      chassis:
        c0: {template: chain, number: 1}
        c1: {template: chain, number: 2}
      fibres:
        - [c0/sw2:2, c1/sw2:2]
      """;

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) {
    try (Lab lab = Lab.up(home, LabPlan.of("directio.yaml", SITE))) {
      List<Metric> metrics = new ArrayList<>();
      for (int bytes = SMALLEST_BYTES; bytes <= LinkTestOrder.MOST_BYTES; bytes *= 2) {
        LinkTestReport inside = test(lab, NEIGHBOUR, bytes);
        LinkTestReport across = test(lab, REMOTE, bytes);
        if (metrics.isEmpty()) {
          metrics.add(Metric.of("insideHops", inside.path().size(), "switches"));
          metrics.add(Metric.of("acrossHops", across.path().size(), "switches"));
        }
        metrics.add(throughput("inside", inside));
        metrics.add(throughput("across", across));
      }
      metrics.add(Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0));
      return metrics;
    }
  }

  private static LinkTestReport test(Lab lab, BoardName receiver, int bytes) {
    LinkTestReport report =
        lab.client().linkTest(new LinkTestOrder(SENDER, receiver, bytes, TRANSFERS, bytes));
    if (report.failure() != null) {
      throw new LabException("the link test to " + receiver + " failed: " + report.failure());
    }
    return report;
  }

  private static Metric throughput(String route, LinkTestReport report) {
    LinkTestReport.Throughput speed = Objects.requireNonNull(report.throughput());
    return Metric.of(
        route + size(report.order().bytes()),
        speed.megabytesPerSecond(),
        speed.modelled() ? "MB/s, modelled" : "MB/s");
  }

  private static String size(int bytes) {
    if (bytes < 1 << 10) {
      return bytes + "B";
    }
    return bytes < 1 << 20 ? (bytes >> 10) + "KiB" : (bytes >> 20) + "MiB";
  }
}
