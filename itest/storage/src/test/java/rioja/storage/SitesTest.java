package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.platform.RefusedException.Reason.BAD_INPUT;
import static rioja.platform.RefusedException.Reason.CONFLICT;
import static rioja.platform.RefusedException.Reason.NOT_FOUND;
import static rioja.platform.RefusedException.Reason.NOT_PRIMARY;
import static rioja.platform.RefusedException.Reason.UNAVAILABLE;
import static rioja.storage.Samples.PORT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Revision;
import rioja.fabric.Term;
import rioja.fabric.site.SiteReader;

class SitesTest extends ChassisRig {
  private static final String ODD_TEXT = "\uFEFFlabel: 机箱 \uD83D\uDE00\r\n\0";

  /** Leaves ctl0 primary at revision 2 with one port disabled, and ctl1 level with it. */
  private void configure() {
    ctl0.sites.apply("first.yaml", ODD_TEXT, 0);
    ctl0.lead(1).sites.apply("second.yaml", "two", 1);
    ctl0.sites.setPortEnabled(PORT, false);
    eventually(() -> assertThat(ctl1.sites.disabledPorts()).containsExactly(PORT));
  }

  @Test
  void anyBoardStoresTheFirstSiteAndOnlyThePrimaryChangesIt() {
    assertThat(ctl1.sites.apply("a.yaml", ODD_TEXT, 0).number()).isOne();
    assertRefused(CONFLICT, "at revision 1, not 0", () -> ctl0.sites.apply("b", "two", 0));
    ctl0.lead(1);
    assertRefused(NOT_PRIMARY, "c0/ctl1", () -> ctl1.sites.apply("b", "two", 1));
    assertRefused(NOT_PRIMARY, "c0/ctl1", () -> ctl1.sites.setPortEnabled(PORT, false));
    var changes = new AtomicInteger();
    ctl1.sites.onChange(changes::incrementAndGet);

    assertThat(ctl0.sites.apply("same", ODD_TEXT, 1).file()).isEqualTo("a.yaml");
    assertRefused(BAD_INPUT, "b:1: bad", () -> ctl0.sites.apply("b", "bad", 1));
    assertRefused(
        NOT_FOUND, "c0/sw0:9", () -> ctl0.sites.setPortEnabled(PORT.device().port(9), false));
    ctl0.sites.apply("b", "two", 1);

    assertThat(ctl0.revision()).isEqualTo(2);
    eventually(() -> assertThat(changes).hasValue(1));
    assertThat(ctl1.sites.history()).extracting(Revision::number).containsExactly(2L, 1L);
    assertThat(ctl1.sites.text(1)).isEqualTo(ODD_TEXT);
  }

  @Test
  void aSiteUnderWhichNoBoardCanLeadCanBeReplaced() {
    ctl0.sites.apply("site", "names no board of ours", 0);

    assertThat(ctl1.standBy().sites.apply("site", "corrected", 1).number()).isEqualTo(2);

    reached(boot("c1/ctl0")).lead(1);
    assertRefused(NOT_PRIMARY, "c0/ctl1", () -> ctl1.sites.apply("site", "three", 2));
  }

  @Test
  void ofTwoFirstSitesAppliedTogetherOneWins() {
    Executor ownThread = work -> new Thread(work).start();
    var applies =
        Stream.of(ctl0, ctl1)
            .map(
                b ->
                    CompletableFuture.runAsync(
                        () -> b.sites.apply("f", b.name.text(), 0), ownThread))
            .map(apply -> apply.handle((done, refusal) -> refusal == null))
            .toList();

    assertThat(applies.stream().map(CompletableFuture::join))
        .containsExactlyInAnyOrder(true, false);
    eventually(() -> assertThat(ctl0.sites.current()).isEqualTo(ctl1.sites.current()));
  }

  @Test
  void twentyRevisionsAreKeptAndTheTextsOfOthersAreRemoved() {
    ctl0.lead(1);
    for (int base = 0; base < 23; base++) {
      ctl0.sites.apply("site", "text " + (base + 1), base);
    }

    assertThat(ctl0.sites.history()).hasSize(20);
    assertThat(ctl0.sites.text(4)).isEqualTo("text 4");
    assertRefused(NOT_FOUND, "revision 3", () -> ctl0.sites.text(3));
    assertThat(operator.list("/rioja/site/texts/")).hasSize(20);
  }

  @Test
  @Tag("long")
  void theLargestSiteFileIsKeptExactlyAndALargerOneIsRefused() {
    ctl0.lead(1);
    String largest = "é".repeat(SiteReader.MAX_BYTES / 2);
    ctl0.sites.apply("site", "small", 0);
    ctl0.sites.apply("site", largest, 1);
    assertRefused(BAD_INPUT, "4194304 bytes", () -> ctl0.sites.apply("site", largest + "!", 2));
    ctl0.sites.apply("site", "x".repeat(SiteReader.MAX_BYTES / 2), 2);

    eventually(() -> assertThat(ctl1.revision()).isEqualTo(3));
    assertThat(ctl1.sites.text(2).equals(largest)).isTrue();
    assertThat(ctl1.sites.history()).extracting(Revision::number).containsExactly(3L, 2L);
  }

  @Test
  void aColdStartWithoutEtcdRunsTheLocalCopyAndRefusesChanges() {
    configure();
    ctl1.close();
    killEtcd();

    Controller cold = boot("c0/ctl1");

    assertThat(cold.sites.current()).isEqualTo(ctl0.sites.current());
    assertThat(cold.sites.disabledPorts()).containsExactly(PORT);
    assertThat(cold.sites.text(2)).isEqualTo("two");
    assertRefused(UNAVAILABLE, "start it", () -> cold.lead(2).sites.apply("site", "three", 2));
    assertRefused(UNAVAILABLE, "start it", cold.sites::backup);
  }

  @Test
  void aDamagedLocalFileIsReplacedFromEtcd() throws IOException {
    configure();
    ctl1.close();
    Path file = home.resolve("c0/ctl1/site.json");
    String whole = Files.readString(file);
    Files.writeString(file, whole.replace("\"two\"", "\"twu\""));

    Controller restarted = boot("c0/ctl1");

    eventually(() -> assertThat(file).hasContent(whole));
    assertThat(restarted.sites.text(2)).isEqualTo("two");
  }

  @Test
  void thePrimaryPutsEverythingBackIntoAnEmptyEtcd() throws IOException {
    configure();
    ctl0.records.publish(Samples.view(1, "", 50));

    loseData();
    resumeEtcd();
    Controller newcomer = boot("c1/ctl0");

    eventually(() -> assertThat(newcomer.sites.current()).isEqualTo(ctl0.sites.current()));
    assertThat(newcomer.sites.disabledPorts()).containsExactly(PORT);
    eventually(() -> assertThat(operator.list("/rioja/views/c0/nodes/")).hasSize(50));
    assertThat(ctl1.revision()).isEqualTo(2);
  }

  @Test
  void aRestoredSnapshotTakesNoBoardBackToAnOlderSiteOrTerm() throws IOException {
    configure();
    Path snapshot = takeSnapshot();
    eventually(() -> ctl0.lead(5).sites.apply("third.yaml", "three", ctl0.revision()));
    ctl0.sites.setPortEnabled(PORT, true);
    eventually(() -> assertThat(ctl1.sites.disabledPorts()).isEmpty());
    eventually(() -> assertThat(ctl1.records.recordedTerm()).isEqualTo(new Term(5)));
    ctl0.close();

    restore(snapshot);
    eventually(() -> assertThat(ctl1.records.region().get(0).term()).isEqualTo(new Term(1)));
    ctl1.flush();
    assertThat(ctl1.revision()).isEqualTo(3);
    assertThat(ctl1.records.recordedTerm()).isEqualTo(new Term(5));

    ctl1.lead(6);
    Controller newcomer = boot("c1/ctl0");
    eventually(() -> assertThat(newcomer.revision()).isEqualTo(3));
    assertThat(newcomer.sites.disabledPorts()).isEmpty();
    assertThat(newcomer.sites.text(1)).isEqualTo(ODD_TEXT);
  }

  @Test
  void aSpareThatRanALaterSiteElsewhereTakesTheRegionsAndNeverReplacesIt() throws IOException {
    configure();
    var regions = operator.list("/rioja/site/");
    ctl0.close();
    ctl1.close();
    Path region = takeSnapshot();
    loseData();
    resumeEtcd();
    Controller onTheBench = reached(boot("c0/spare"));
    onTheBench.sites.apply("bench.yaml", "bench", 0);
    onTheBench.close();
    restore(region);

    Controller fitted = reached(boot("c0/spare")).lead(2);

    assertThat(operator.list("/rioja/site/")).isEqualTo(regions);
    eventually(() -> assertThat(fitted.revision()).isEqualTo(2));
    assertThat(fitted.sites.disabledPorts()).containsExactly(PORT);
  }

  @Test
  void applyingTheSiteInForceAgainMendsItsDamagedText() {
    configure();
    operator.list("/rioja/site/texts/").keySet().forEach(chunk -> operator.put(chunk, "1:AA=="));
    Controller newcomer = boot("c1/ctl0");
    eventually(() -> assertThat(newcomer.alarms()).contains("c1/ctl0 site-unusable"));

    assertThat(ctl0.sites.apply("second.yaml", "two", 2).number()).isEqualTo(3);

    eventually(() -> assertThat(newcomer.revision()).isEqualTo(3));
  }

  @Test
  void aBackupRestoresIntoAnEmptyEtcdOnANewBoard() throws IOException {
    configure();
    Backup backup = ctl1.sites.backup();
    ctl0.close();
    ctl1.close();
    loseData();
    resumeEtcd();
    Controller blank = reached(boot("c0/spare"));

    assertThat(blank.sites.restore(backup, 0).number()).isEqualTo(2);

    assertThat(blank.sites.backup()).isEqualTo(backup);
  }

  @Test
  void aBackupRestoredOverALiveSiteBecomesItsNextRevision() {
    configure();
    Backup backup = ctl0.sites.backup();
    ctl0.sites.apply("third.yaml", "three", 2);
    ctl0.sites.setPortEnabled(PORT, true);

    assertRefused(CONFLICT, "revision 3", () -> ctl0.sites.restore(backup, 2));
    assertThat(ctl0.sites.restore(backup, 3).number()).isEqualTo(4);

    assertThat(List.of(ctl0.sites.text(3), ctl0.sites.text(4))).containsExactly("three", "two");
    assertThat(ctl0.sites.disabledPorts()).containsExactly(PORT);
  }

  @Test
  void aNewerOrDamagedBackupIsRefusedAndChangesNothing() {
    configure();
    var good = new Backup.SavedRevision(new Revision(1, "f", 0), "text");
    Map<String, Backup> faults =
        Map.of(
            "upgrade Rioja", new Backup(2, List.of(good), List.of()),
            "lacks a format", new Backup(0, List.of(good), List.of()),
            "or a site", backupOf(),
            "out of order", backupOf(good, good),
            "its text", backupOf(new Backup.SavedRevision(good.revision(), null)),
            "f:1: bad", backupOf(new Backup.SavedRevision(good.revision(), "bad")));
    var before = operator.list("/rioja/site/");

    faults.forEach(
        (why, backup) -> assertRefused(BAD_INPUT, why, () -> ctl0.sites.restore(backup, 2)));

    assertThat(operator.list("/rioja/site/")).isEqualTo(before);
  }

  @Test
  void aBoardKeepsItsSiteWhileItHasNoReaderOrOneThatRejectsTheNext() {
    configure();
    ctl1.sites.unbindReader(Controller.READER);
    ctl0.sites.apply("site", "three", 2);
    ctl1.flush();
    assertThat(ctl1.revision()).isEqualTo(2);

    ctl1.sites.bindReader((file, text) -> Controller.READER.read(file, "bad"));
    eventually(() -> assertThat(ctl0.alarms()).contains("c0/ctl1 site-unusable"));
    assertThat(ctl1.revision()).isEqualTo(2);

    ctl1.sites.bindReader(Controller.READER);
    eventually(() -> assertThat(ctl1.revision()).isEqualTo(3));
    eventually(() -> assertThat(ctl0.alarms()).isEmpty());
  }

  @Test
  void theAlarmForARejectedRevisionEndsWhenEtcdHoldsTheRunningOneAgain() {
    configure();
    String running = operator.list("/rioja/site/").get("/rioja/site/current");
    ctl1.sites.bindReader((file, text) -> Controller.READER.read(file, "bad"));
    ctl0.sites.apply("site", "three", 2);
    eventually(() -> assertThat(ctl1.alarms()).contains("c0/ctl1 site-unusable"));
    ctl0.close();

    operator.put("/rioja/site/current", running);

    eventually(() -> assertThat(ctl1.alarms()).isEmpty());
  }

  @Test
  void aRecordInANewerFormatIsNeverOverwritten() {
    configure();
    operator.put("/rioja/site/current", "{\"format\":2}");

    eventually(() -> assertThat(ctl0.alarms()).contains("c0/ctl0 site-unusable"));
    assertRefused(CONFLICT, "newer format", () -> ctl0.sites.apply("site", "three", 2));

    operator.delete("/rioja/site/current");
    assertThat(ctl0.sites.apply("site", "three", 2).number()).isEqualTo(3);
  }

  private static Backup backupOf(Backup.SavedRevision... revisions) {
    return new Backup(Backup.FORMAT, List.of(revisions), List.of());
  }
}
