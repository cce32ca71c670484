package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.http.documents.Settled;
import rioja.lab.Lab;
import rioja.lab.LabPlan;

@Tag("long")
@Timeout(400)
class TwoChassisTest {
  private static final String SITE = Sites.USUAL + "  c1: {template: pair, number: 2}\n";

  @TempDir private static Path home;
  private static Lab lab;
  private static Cli rioja;

  @BeforeAll
  static void up() {
    lab = Lab.up(home, LabPlan.of("site.yaml", SITE));
    rioja = Cli.in(home);
  }

  @AfterAll
  static void down() {
    lab.close();
  }

  @Test
  void aNameOrAnIdChoosesItsChassis() {
    assertThat(rioja.json(Settled[].class, "wait --timeout 2m")).hasSize(2);
    assertThat(rioja.ok("nodes --chassis c1")).contains("c1/s0/ep0").doesNotContain("c0/");
    assertThat(rioja.ok("trace 0x0210 0x0228")).contains("c1/sw1", "Arrives");
    assertThat(rioja.ok("routes --to 0x0210")).isEqualTo(rioja.ok("routes --to c1/s0/ep0"));
    rioja.run("routes c1/sw0 --chassis c0").exits(2);
  }

  @Test
  void anEditThatDisturbsOnlyTheOtherChassisNeedsDisruptiveToo() {
    Path file = Sites.save(home, SITE.replace("number: 2", "number: 3"));

    assertThat(rioja.ok("apply --dry-run", file)).containsPattern("c1/s0/ep0 +0x0210 +0x0310");
    assertThat(rioja.run("apply", file).exits(1).err()).contains("c1/", "--disruptive");
    assertThat(rioja.ok("site show")).isEqualTo(SITE);
  }
}
