package rioja.kernelrig;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.RegisterMap;
import rioja.twin.Blueprint;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;

/** An independent enumerator checks the twin. */
@Tag("long")
class RioScanTest {
  private static final int SLOTS = 12;
  private static final int ENDPOINTS_PER_SLOT = 4;

  @Test
  void linuxEnumeratesAndRoutesADualStar(@TempDir Path scratch) throws Exception {
    Twin twin = new Twin(dualStar());
    // An adapter's driver does this for a host.
    int generalControl = RegisterMap.USUAL_MAP_I.generalControl();
    twin.poke("c0/ctl0", generalControl, GeneralControl.HOST | GeneralControl.MASTER_ENABLE);

    try (Guest guest = Guest.boot(twin, "scan", scratch)) {
      guest.awaitSuccess();

      assertThat(guest.kernelTrouble()).isEmpty();
      assertThat(guest.said("unanswered: ")).containsExactly("0");
      assertThat(guest.said("device: ").stream().collect(groupingBy(kind -> kind, counting())))
          .as("devices by kind and driver; the host is not listed")
          .isEqualTo(
              Map.of(
                  "e",
                  (long) SLOTS * ENDPOINTS_PER_SLOT,
                  "s idt_gen2",
                  (long) SLOTS,
                  "s idt_gen3",
                  1L,
                  "s",
                  1L));
      assertThat(guest.said("probe: ")).singleElement().asString().contains("blacklist rio-scan");
    }
    assertThat(twin.endpoints().stream().map(name -> twin.endpoint(name).id()))
        .hasSize(SLOTS * ENDPOINTS_PER_SLOT + 1)
        .doesNotHaveDuplicates();
    assertThat(Pairs.cutOff(twin)).isEmpty();
    assertThat(twin.endpoints()).allMatch(name -> twin.endpoint(name).lock() == Csr.LOCK_FREE);
    assertThat(twin.switches()).allMatch(name -> twin.chip(name).lock() == Csr.LOCK_FREE);
    System.out.println("rio-scan's maintenance transactions: " + twin.stats().maintenance());
  }

  /** A CPS and an RXS in the centre. Each slot has a CPS, but for one with a standard switch. */
  private static Blueprint dualStar() {
    Blueprint.Builder chassis =
        Blueprint.withIdBits(8)
            .chip("c0/sw0", SwitchModel.CPS_1848)
            .chip("c0/sw1", SwitchModel.RXS_2448)
            .controller("c0/ctl0", "c0/sw0:" + SLOTS);
    for (int slot = 0; slot < SLOTS; slot++) {
      String chip = "c0/s%d/sw".formatted(slot);
      chassis.chip(chip, slot == SLOTS - 1 ? SwitchModel.STANDARD : SwitchModel.CPS_1848);
      chassis.link(chip + ":0", "c0/sw0:" + slot).link(chip + ":1", "c0/sw1:" + slot);
      for (int n = 0; n < ENDPOINTS_PER_SLOT; n++) {
        chassis.payload("c0/s%d/ep%d".formatted(slot, n), chip + ":" + (2 + n));
      }
    }
    return chassis.build();
  }
}
