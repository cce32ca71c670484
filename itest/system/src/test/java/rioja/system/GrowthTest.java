package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.lab.LabPlan;

class GrowthTest extends InARegion {
  private static final String ONE =
      Sites.USUAL
          .replace("idSize: 16", "idSize: 8")
          .replace("number: 1}", "number: 1, ids: 0x00..0x3F}");
  private static final String TWO =
      ONE
          + """
            c1: {template: pair, number: 2, ids: 0x40..0x7F}
          fibres:
            - [c0/sw0..1:6, c1/sw0..1:6]
          """;

  @Test
  void anEightBitSiteGainsAChassisAndNoIdOrRouteChanges() {
    up(LabPlan.of("one.yaml", ONE).onHardware("two.yaml", TWO));
    Dump before = dump();
    before.assertSound(6);

    rioja.ok("lab insert c1");
    rioja.ok("apply", Sites.save(home, TWO));
    rioja.ok("wait --timeout 2m");

    Dump grown = dump();
    grown.assertSound(12);
    assertThat(grown.ids()).containsAllEntriesOf(before.ids()).containsEntry("c1/s0/ep0", 0x50);
    for (String at : List.of("c0/sw0", "c0/sw1")) {
      for (int port = 0; port < 6; port++) {
        PortRef in = new DeviceName(at).port(port);
        before
            .ids()
            .values()
            .forEach(id -> assertThat(grown.exit(in, id)).isEqualTo(before.exit(in, id)));
      }
    }
    assertThat(lab.stats().portResets()).isZero();
    rioja.ok("trace 0x10 0x50");
    rioja.ok("check");
  }
}
