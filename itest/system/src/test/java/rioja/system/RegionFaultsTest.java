package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.CheckReport;
import rioja.fabric.PortRef;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.http.documents.Merged;
import rioja.lab.LabPlan;
import rioja.lab.Release;

/** Regions of dual-star chassis stay sound, as the twin's own tables show. */
class RegionFaultsTest extends InARegion {
  private static final int EACH = 50;

  @Test
  void aPairSurvivesEachFault() {
    up(LabPlan.of(Release.locate().example("region")));
    surviveEachFault(2);
  }

  @Test
  @Tag("long")
  void aRingOfEightSurvivesEachFault() throws IOException {
    String pair = Files.readString(Release.locate().example("region"));
    StringBuilder ring = new StringBuilder(pair.substring(0, pair.indexOf("\nchassis:")));
    ring.append("\nchassis:\n  c0..7: {template: dual-star, number: 1}\nfibres:\n");
    for (int i = 0; i < 8; i++) {
      ring.append("  - [c%d/sw0..1:15, c%d/sw0..1:16]\n".formatted(i, (i + 1) % 8));
    }
    // Sixteen boards may have to share two cores.
    up(LabPlan.of("ring8.yaml", ring.toString()).with("rioja.role.timeoutMillis=10000"));
    surviveEachFault(8);
  }

  private void surviveEachFault(int chassis) {
    int all = chassis * EACH;
    dump().assertSound(all);
    assertThat(rioja.json(CheckReport.class, "check").pairs()).isEqualTo(all * (all - 1L));

    PortRef fibre = firstFibre("c0/s0/ep0", "c1/s0/ep0");
    after("lab cut " + fibre);
    dump().assertSound(all);
    assertThat(rioja.ok("links --down")).containsPattern(fibre + " .* down .* fibre");
    assertThat(firstFibre("c0/s0/ep0", "c1/s0/ep0")).isNotEqualTo(fibre);
    after("lab mend " + fibre);
    assertThat(rioja.items(PortView.class, "links --down")).isEmpty();

    after("lab pull c1");
    dump().assertSound(all - EACH);
    assertASilentChassisIsNamed(all);

    after("lab insert c1");
    dump().assertSound(all);

    String killed = killTheCnmsDuring("port disable", firstFibre("c0/s0/ep0", "c1/s0/ep0"));
    assertThat(new Flows(dump()).lost()).isZero();
    // If it was primary it is locked out, and is no endpoint until it is back.
    after("lab start " + killed);
    InTheLab.eventually(() -> dump().assertSound(all));
    assertThat(rioja.run("check --json").as(CheckReport.class).unreachable().count()).isZero();
  }

  private void assertASilentChassisIsNamed(int all) {
    Merged<NodeView> nodes = rioja.merged(NodeView.class, "nodes");
    assertThat(nodes.items()).hasSize(all);
    assertThat(nodes.silent())
        .singleElement()
        .matches(silence -> silence.chassis().text().equals("c1") && silence.stale());
    Outcome text = rioja.run("nodes").exits(0);
    assertThat(text.out())
        .containsPattern("c1/s0/ep0 .* stale")
        .containsPattern("c0/s0/ep0 .* live");
    assertThat(text.err()).contains("c1 is silent");
    assertThat(rioja.ok("events --chassis c1")).containsPattern("chassis-up .* stale");
    assertThat(status().chassis().get(1).primary()).isNull();
    assertThat(rioja.run("check").exits(1).out()).contains("Silent, and not judged: [c1]");
    assertThat(rioja.run("wait --timeout 1s").exits(1).err()).contains("timed out", "c1");
    rioja.run("trace c0/s0/ep0 c1/s0/ep0").exits(1);
  }
}
