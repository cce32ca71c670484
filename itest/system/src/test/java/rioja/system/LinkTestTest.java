package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.records.ChassisStatus;

class LinkTestTest extends InTheLab {
  @Test
  void theLargestTransfersPassBothWaysAndDisturbNothing() {
    ChassisStatus before = roles();

    assertThat(rioja.ok("linktest", primary, standby))
        .contains("c0/sw0", "c0/sw1", "4 of 4", "MB/s (modelled", "none seen", "Passed.");
    LinkTestReport report =
        rioja.json(LinkTestReport.class, "linktest --size 4MiB --transfers 2", standby, primary);

    assertThat(report.verified()).isEqualTo(2);
    // 2x 5 Gbaud carries 1000 MB/s, of which a packet's 256 bytes take 280.
    assertThat(report.throughput().megabytesPerSecond()).isBetween(914.0, 1000.0 * 256 / 280);
    assertThat(roles()).isEqualTo(before);
    assertThat(counted().routeChanges()).isZero();

    assertThat(rioja.run("linktest c0/ctl0 c0/s0/ep0").exits(2).err()).contains("not a controller");
  }
}
