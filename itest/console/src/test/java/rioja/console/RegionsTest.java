package rioja.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.client.HeldLock;
import rioja.coordination.lock.LockName;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.host.Patience;

/** The console on a real lab of three regions. */
@Tag("long")
class RegionsTest extends InABrowser {
  private static final LockName LOCK = new LockName("recabling");

  @Test
  void theMapShowsTheNeighboursAndTheRingFollowsItsToken(@TempDir Path home) throws IOException {
    String site =
        Files.readString(Release.locate().example("regions"))
            .replace("ctl0..1: 0x00", "ctl0: 0x00")
            .replace("[sw0:0..1, ctl0..1]", "[sw0:0, ctl0]");
    try (Lab lab = Lab.up(home, LabPlan.of("site.yaml", site))) {
      browser.logIn(lab.process("c0/ctl0").url(), lab.context().login().token());
      browser.awaitOnMap("region r1", "1 chassis, active");
      assertThat(browser.ids(".fibre"))
          .containsExactlyInAnyOrder("c0/sw0:4 c1/sw0:5", "c0/sw0:5 c2/sw0:4");
      browser.screenshot("3-map");

      browser.goTo("ring");
      HeldLock held = lab.client("r1").locks().acquire(LOCK, "<b>olga</b>", Patience.LIMIT);
      browser.awaitText("#locks", "<b>olga</b> in r1");
      browser.awaitText(".stop[data-key=r1]", "holds recabling", "token of recabling");
      CompletableFuture<HeldLock> next =
          CompletableFuture.supplyAsync(
              () -> lab.client("r2").locks().acquire(LOCK, "ivan", Patience.LIMIT));
      browser.awaitText(".stop[data-key=r2]", "awaits recabling");
      browser.screenshot("3-ring");

      held.close();
      next.join().close();

      Browser.eventually(() -> assertThat(browser.text("#locks")).doesNotContain("ivan", "olga"));
      browser.awaitText(".stop[data-key=r2]", "token of recabling");
      assertThat(browser.text(".stop[data-key=r1]")).doesNotContain("recabling");
    }
  }
}
