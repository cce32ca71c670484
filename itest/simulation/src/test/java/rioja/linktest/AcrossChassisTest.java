package rioja.linktest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.platform.BoardName;
import rioja.simulation.Rig;
import rioja.simulation.region.Headquarters;

/** Three chassis in a row, routed by the real CNMS and managers. */
class AcrossChassisTest {
  private static final LinkTestOrder ORDER =
      new LinkTestOrder(new BoardName("c0/ctl1"), new BoardName("c2/ctl1"), 256, 2, 0);
  private static final String SITE =
      """
      format: 1
      idSize: 16
      linkMode: 4x 2.5 Gbaud
      templates:
        star:
          switches:
            sw0: {chip: CPS-1848, ports: 0..3}
          controllers:
            ctl0..1: 0x00
          links:
            - [sw0:0..1, ctl0..1]
          bridges: [sw0:2..3]
      chassis:
        c0: {template: star, number: 1}
        c1: {template: star, number: 2}
        c2: {template: star, number: 3}
      fibres:
        - [c0/sw0:3, c1/sw0:2]
        - [c1/sw0:3, c2/sw0:2]
      """;

  private final Rig rig = new Rig(SITE);
  private final Boards boards = new Boards(rig);

  @Test
  void aTestPassesOnceTheRegionIsRouted() {
    rig.startAll();
    assertThat(boards.test(ORDER).failure()).startsWith("no route leads from c0/ctl1 to c2/ctl1");

    routeTheRegion();
    LinkTestReport report = boards.test(ORDER);

    assertThat(report.failure()).isNull();
    assertThat(report.path())
        .extracting(hop -> hop.at().text())
        .containsExactly("c0/sw0", "c1/sw0", "c2/sw0");
    assertThat(report.throughput().megabytesPerSecond()).isEqualTo(256_000.0 / 900);
  }

  @Test
  void aFibreThatFailsMeanwhileShowsAtBothItsEnds() {
    rig.startAll();
    routeTheRegion();
    boards.before(Messages.SEND, () -> rig.twin().cut("c1/sw0:3"));
    LinkTestReport report = boards.test(ORDER);

    assertThat(report.failure()).startsWith("transfer 1 was not delivered");
    assertThat(report.newErrors())
        .filteredOn(errors -> errors.linkLosses() > 0)
        .extracting(errors -> errors.port().toString())
        .containsExactly("c1/sw0:3", "c2/sw0:2");
  }

  private void routeTheRegion() {
    new Headquarters(rig, new SplittableRandom(1)).settle();
  }
}
