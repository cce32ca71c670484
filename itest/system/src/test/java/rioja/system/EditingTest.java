package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.fabric.routing.RouteTables.Route;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Problem;
import rioja.http.documents.SiteChange;
import rioja.twin.Stats;

/** Changing the site of a live chassis. */
class EditingTest extends InTheLab {
  private static final String NODE = "c0/s3/ep0";

  @Test
  void aWrongFileIsBadInputWithItsLineAndChangesNothing() throws Exception {
    long revision = revision();
    Path file = save(Sites.edited("linkMode:", "linkMdoe:"));

    assertThat(rioja.spawn("apply", file).exits(2).err())
        .startsWith(file + ":4: ")
        .contains("linkMdoe");
    assertThat(rioja.run("apply --json", file).exits(2).as(Problem.class).faults())
        .anyMatch(fault -> fault.line() == 4);

    settle();
    assertThat(revision()).isEqualTo(revision);
    assertThat(counted().routeChanges()).isZero();
  }

  @Test
  void aDryRunListsTheIdsAndRoutesAndChangesNothing() {
    long revision = revision();

    assertThat(rioja.ok("apply --dry-run", save(Sites.RENUMBERED)))
        .containsPattern(NODE + " +0x0128 +0x0130 +yes")
        .containsPattern("c0/sw1 +0x0128 +1 +-")
        .containsPattern("c0/sw1 +0x0130 +- +1");

    settle();
    assertThat(revision()).isEqualTo(revision);
    assertThat(counted().routeChanges()).isZero();
  }

  @Test
  void renumberingNeedsDisruptiveAndSoDoesRollingItBack() {
    long usual = revision();
    Path file = save(Sites.RENUMBERED);

    assertThat(rioja.run("apply", file).exits(1).err()).contains(NODE, "--disruptive");
    assertThat(revision()).isEqualTo(usual);
    rioja.ok("apply --disruptive", file);
    settle();
    assertThat(dump().ids()).containsEntry(NODE, 0x0130);
    assertThat(dump().exits("c0/sw1", 0x0128)).isEmpty();
    rioja.ok("trace c0/s0/ep0 0x0130");

    rioja.run("site rollback", usual).exits(1);
    after("site rollback --disruptive " + usual);
    assertThat(dump().ids()).containsEntry(NODE, 0x0128);
    assertThat(revision()).isEqualTo(usual + 2);
    assertThat(rioja.ok("site show")).isEqualTo(Sites.USUAL);
    assertThat(rioja.ok("site show", usual + 1)).isEqualTo(Sites.RENUMBERED);
  }

  @Test
  void evictingANodeNeedsDisruptiveAndAddingItDisturbsNothing() {
    Path smaller = save(Sites.USUAL.replaceAll("(?m)^.*\\bs3\\b.*\n", ""));
    assertThat(rioja.run("apply", smaller).exits(1).err()).contains(NODE);
    rioja.ok("apply --disruptive", smaller);
    settle();
    assertThat(dump().exits("c0/sw1", 0x0128)).isEmpty();
    List<Route> before = routes();
    Stats start = lab.stats();

    SiteChange change = rioja.json(SiteChange.class, "apply", save(Sites.USUAL));
    settle();

    assertThat(change.impact().ids()).extracting(id -> id.node().text()).containsExactly(NODE);
    rioja.ok("trace c0/s0/ep0", NODE);
    assertThat(routes()).containsAll(before).hasSize(before.size() + 2);
    assertThat(lab.stats().since(start).portResets()).isZero();
  }

  @Test
  void anAbsentNodeIsRenumberedFreelyAndComesBackWithItsNewId() {
    after("lab pull c0/s3");

    rioja.ok("apply", save(Sites.RENUMBERED));
    after("lab insert c0/s3");

    assertThat(dump().ids()).containsEntry(NODE, 0x0130);
  }

  @Test
  void theSecondOfTwoEditsFromOneRevisionIsRefused() {
    long base = revision();
    String first = "\uFEFF" + Sites.RELABELLED.replace("\n", "\r\n");
    rioja.ok("apply --base " + base, save(first));

    Outcome second = rioja.run("apply --base " + base, save(Sites.edited("Radar", "Lidar")));

    assertThat(second.exits(1).err()).contains("revision " + (base + 1) + " is in force");
    assertThat(rioja.ok("site show")).isEqualTo(first);
    assertThat(rioja.ok("apply", save(first))).contains("already");
    settle();
    assertThat(rioja.ok("nodes")).contains("Sonar");
    assertThat(counted().routeChanges()).isZero();
  }

  @Test
  void aRestoreBringsBackTheSiteAndTheDisabledPorts() throws IOException {
    Path backup = folder.resolve("backup.json");
    rioja.ok("port disable c0/sw0:5");
    rioja.ok("backup", backup);
    rioja.ok("port enable c0/sw0:5");
    rioja.ok("apply", save(Sites.RELABELLED));
    Path torn =
        Files.writeString(folder.resolve("torn"), Files.readString(backup).substring(0, 99));

    assertThat(rioja.run("restore", torn).exits(2).err()).contains(torn.toString());
    rioja.ok("restore --dry-run", backup);
    assertThat(rioja.ok("site show")).isEqualTo(Sites.RELABELLED);
    rioja.ok("restore", backup);
    settle();

    assertThat(rioja.ok("site show")).isEqualTo(Sites.USUAL);
    assertThat(rioja.ok("links --down")).containsPattern("c0/sw0:5 .* disabled");
  }

  @Test
  @Tag("long")
  void theLargestSitesCanBeAppliedSavedAndRestoredWithinABoardsHeap() {
    String padding = "# \"padding\" \\ µ\n";
    int lines = (SiteReader.MAX_BYTES - 2 * Sites.USUAL.length()) / padding.getBytes(UTF_8).length;
    String large = Sites.USUAL + padding.repeat(lines);
    Path backup = folder.resolve("backup.json");

    rioja.ok("apply", save(large.replace("Radar", "Sonar")));
    rioja.ok("apply", save(large));
    rioja.ok("backup", backup);
    rioja.ok("apply", save(Sites.RELABELLED));
    rioja.ok("restore", backup);

    assertThat(rioja.ok("site show").equals(large)).isTrue();
    awaitHealth();
  }
}
