package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Adding a chassis to a live site, and removing it. */
class GrowingTest extends InTheLab {
  private static final String ADD = "chassis add c1 --template pair --fibre c0/sw0:6,c1/sw0:6";

  @Test
  void aChassisComesAndGoesWhileTheTextAndTheRoutesOfTheFirstStay() {
    long usual = revision();

    assertThat(rioja.run(ADD + " --dry-run").exits(0).err()).contains("number 2", "0x0200..0x02FF");
    assertThat(rioja.run(ADD + " --number 1").exits(2).err()).contains("and so has chassis c0");
    assertThat(rioja.run(ADD + " --fibre c0/sw0:7").exits(2).err()).contains("two ends");
    rioja.run(ADD + " --base", usual + 1).exits(1);
    assertThat(revision()).isEqualTo(usual);

    rioja.ok(ADD);
    assertThat(rioja.ok("site show"))
        .isEqualTo(
            Sites.USUAL + "  c1: {template: pair, number: 2}\nfibres:\n  - [c0/sw0:6, c1/sw0:6]\n");
    assertThat(rioja.ok("ids export --format csv")).contains("c1/s0/ep0");
    rioja.run(ADD).exits(1);

    // Nobody can say what is in a chassis that has no primary.
    after("chassis remove c1 --disruptive");
    assertThat(rioja.ok("site show")).isEqualTo(Sites.USUAL + "fibres:\n");
    assertThat(revision()).isEqualTo(usual + 2);
    assertThat(counted().routeChanges()).isZero();
  }
}
