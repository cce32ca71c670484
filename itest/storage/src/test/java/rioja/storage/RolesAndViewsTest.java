package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.storage.Samples.C0;
import static rioja.storage.Samples.view;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.platform.RefusedException;
import rioja.records.StoredChassis;

class RolesAndViewsTest extends ChassisRig {
  private static final String BOX = "/BOX/c0/NMS/";
  private static final String ROLES = "/rioja/roles/c0/";
  private static final String TERM = ROLES + "term";

  /** The addresses under /BOX, from the highest rank down. */
  private List<String> ranking() {
    var byRank = new TreeMap<Long, String>(Comparator.reverseOrder());
    operator.list(BOX).forEach((k, v) -> byRank.put(Long.valueOf(k.substring(BOX.length())), v));
    return List.copyOf(byRank.values());
  }

  @Test
  void aNewPrimaryOutranksADeadOneAtOnceAndTheReturningBoardDoesNotDisplaceIt() {
    ctl0.lead(8);
    ctl1.standBy();
    assertThat(ranking()).containsExactly(ctl0.address(), ctl1.address());

    ctl0.close();
    ctl1.lead(9);
    assertThat(ranking()).startsWith(ctl1.address());

    Controller returned = reached(boot("c0/ctl0")).standBy();
    assertThat(ranking()).containsExactly(ctl1.address(), returned.address());
    assertThat(returned.records.recordedTerm()).isEqualTo(new Term(9));
    assertThat(returned.records.region())
        .containsExactly(new ChassisStatus(C0, ctl1.name, ctl0.name, new Term(9)));
  }

  @Test
  void theRegionListsEveryChassisAndForgetsADeadBoard() {
    ctl0.standBy();
    ctl1.standBy();
    assertThat(ranking()).hasSize(2);
    ctl0.lead(1);
    Controller far = reached(boot("c1/ctl0")).lead(4);
    var c0 = new ChassisStatus(C0, ctl0.name, ctl1.name, new Term(1));
    var c1 = new ChassisName("c1");
    eventually(
        () ->
            assertThat(ctl1.records.region())
                .containsExactly(c0, new ChassisStatus(c1, far.name, null, new Term(4))));

    far.close();

    eventually(
        () ->
            assertThat(ctl1.records.region())
                .containsExactly(c0, new ChassisStatus(c1, null, null, new Term(4))));
  }

  @Test
  void bothBoardsRegisterAgainWhenEveryLeaseIsRevoked() {
    ctl0.lead(1);
    ctl1.standBy();

    operator.revokeAll();

    eventually(() -> assertThat(ranking()).containsExactly(ctl0.address(), ctl1.address()));
  }

  @Test
  void aStoppedElectionsRoleLapsesUnlessAnotherPublishesOneInTime() {
    ctl0.lead(1).journal.setAlarms("nms", List.of(new Alarm("link-down", "c0/sw0:3", "down")));
    ctl1.standBy();
    ctl0.records.withdrawRole(Duration.ofHours(1));
    ctl0.flush();
    assertThat(ranking()).containsExactly(ctl0.address(), ctl1.address());

    ctl0.records.withdrawRole(Duration.ZERO);

    eventually(() -> assertThat(ranking()).containsExactly(ctl1.address()));
    eventually(
        () ->
            assertThat(ctl1.alarms())
                .containsExactlyInAnyOrder("c0/ctl0 link-down", "c0/ctl0 role-stopped"));
    eventually(() -> assertThat(ctl1.records.region().get(0).primary()).isNull());

    ctl0.lead(3);
    assertThat(ranking()).containsExactly(ctl0.address(), ctl1.address());
    eventually(() -> assertThat(ctl0.alarms()).containsExactly("c0/ctl0 link-down"));
  }

  @Test
  void aTermRecordThatStopsThePrimaryIsAnAlarmUntilItIsDeleted() {
    ctl0.lead(1);
    for (String record :
        List.of(
            "damaged",
            "{\"format\":2,\"term\":1,\"board\":\"c0/ctl0\"}",
            "{\"format\":1,\"term\":1,\"board\":\"c0/ctl1\"}")) {
      operator.put(TERM, record);

      eventually(() -> assertThat(ctl0.alarms()).contains("c0/ctl0 term-unusable"));
      assertThat(ctl0.journal.alarms()).allMatch(alarm -> alarm.message().contains(TERM));
      assertThat(operator.list(ROLES)).containsEntry(TERM, record);

      operator.delete(TERM);
      eventually(() -> assertThat(ctl0.alarms()).isEmpty());
      eventually(() -> assertThat(operator.list(ROLES).get(TERM)).contains("c0/ctl0"));
    }
  }

  @Test
  void anUnknownKeyInItsOwnTermRecordDoesNotStopThePrimary() {
    operator.put(TERM, "{\"format\":1,\"term\":1,\"board\":\"c0/ctl0\",\"later\":0}");

    ctl0.lead(1).records.publish(view(1, "", 5));

    eventually(() -> assertThat(ctl1.records.latest()).contains(view(1, "", 5)));
  }

  @Test
  void aThawedOldPrimaryWritesNothing() {
    ctl0.sites.apply("site", "one", 0);
    ctl0.lead(1);
    etcd.ethernet().isolate("c0/ctl0");
    ctl0.records.publish(view(1, "stale", 50));
    ctl0.journal.record("stale", "c0", "stale");
    ctl0.journal.setAlarms("nms", List.of(new Alarm("stale", "c0", "stale")));
    ctl1.lead(2).records.publish(view(2, "fresh", 50));
    ctl1.flush();

    etcd.ethernet().rejoin("c0/ctl0");
    eventually(() -> assertThat(ctl0.records.latest()).contains(view(2, "fresh", 50)));
    ctl0.flush();

    assertRefused(
        RefusedException.Reason.NOT_PRIMARY,
        "not primary",
        () -> ctl0.sites.apply("s", "stale", 1));
    assertThat(operator.list("/rioja/").values()).noneMatch(value -> value.contains("stale"));
    assertThat(ranking()).startsWith(ctl1.address());
    assertThat(ctl0.records.recordedTerm()).isEqualTo(new Term(2));
  }

  @Test
  void aWriteThatIsAlreadyOnItsWayWhenTheTermEndsIsRefusedByEtcd() throws IOException {
    ctl0.close();
    var proxy = own(new CuttingProxy(operator.port()));
    Controller slow = own(new Controller("c0/ctl0", home.resolve("slow"), proxy.settings()));
    reached(slow).lead(1);
    proxy.atRequest(1, "stale", link -> ctl1.lead(2));

    slow.records.publish(view(1, "stale", 50));

    eventually(() -> assertThat(slow.records.recordedTerm()).isEqualTo(new Term(2)));
    slow.flush();
    assertThat(operator.list("/rioja/views/")).isEmpty();
  }

  @Test
  void onlyWhatDiffersIsWrittenEvenByANewPrimary() {
    ctl0.lead(1).records.publish(view(1, "é", 49));
    ctl0.flush();
    assertThat(operator.list("/rioja/views/c0/slots/"))
        .containsEntry(
            "/rioja/views/c0/slots/c0/s3", "{\"format\":1,\"name\":\"c0/s3\",\"board\":null}");
    long before = operator.revision();

    ctl1.lead(2).records.publish(view(2, "é", 50));
    ctl1.flush();

    assertThat(operator.writtenAfter(before, "/rioja/views/"))
        .containsExactly(
            "/rioja/views/c0/head", "/rioja/views/c0/nodes/c0/s1/ep49", "/rioja/views/c0/order");
    ctl1.records.publish(view(2, "é", 10));
    ctl1.flush();
    assertThat(operator.list("/rioja/views/c0/nodes/")).hasSize(10);
  }

  @Test
  void aNewPrimaryKnowsItsPredecessorsLastViewHoweverSlowItsWatch() {
    ctl0.lead(1).records.publish(view(1, "earlier", 5));
    ctl0.flush();
    ctl1.stallTheViewsWatch();
    ctl0.records.publish(view(1, "last", 5));
    ctl0.flush();

    ctl1.lead(2).flush();

    assertThat(ctl1.records.latest()).contains(view(1, "last", 5));
  }

  @Test
  void aViewOutlastsARestartOfTheRecordsButNotOfTheBoard() {
    ctl0.stopStore();
    try (var records = new StoredChassis(ctl0.clerk, "first")) {
      records.publish(view(1, "kept", 5));
    }

    try (var restarted = new StoredChassis(ctl0.clerk, "first");
        var withoutAnotherSave = new StoredChassis(ctl0.clerk, "first")) {
      assertThat(restarted.latest()).contains(view(1, "kept", 5));
      assertThat(withoutAnotherSave.latest()).isEmpty();
    }

    try (var rebooted = new StoredChassis(ctl0.clerk, "second")) {
      assertThat(rebooted.latest()).isEmpty();
    }
  }

  @Test
  void aViewThatALaterTermHasSupersededIsNotKept() {
    ctl1.lead(2).records.publish(view(2, "new", 5));
    try (var records = new StoredChassis(ctl0.standBy().clerk, "first")) {
      records.publish(view(1, "old", 5));
      eventually(() -> assertThat(records.latest()).contains(view(2, "new", 5)));
    }
    ctl0.stopStore();

    try (var restarted = new StoredChassis(ctl0.clerk, "first")) {
      assertThat(restarted.latest()).isNotEqualTo(Optional.of(view(1, "old", 5)));
    }
  }

  @Test
  void theStandbyNeverSeesATornView() {
    List<ChassisView> published =
        IntStream.range(0, 8).mapToObj(i -> view(1, "round " + i, 200)).toList();
    Set<ChassisView> seen = ConcurrentHashMap.newKeySet();
    ctl1.standBy().records.onChange(() -> ctl1.records.latest().ifPresent(seen::add));
    ctl0.lead(1);

    for (ChassisView view : published) {
      ctl0.records.publish(view);
      eventually(() -> assertThat(seen.contains(view)).isTrue());
    }

    assertThat(seen.size()).isEqualTo(published.size());
  }

  @Test
  void idleBoardsWriteNothingToEtcdOrToFlash() throws IOException {
    ctl0.sites.apply("site", "one", 0);
    ctl0.lead(1).records.publish(view(1, "", 50));
    ctl0.journal.setAlarms("nms", List.of(new Alarm("link-down", "c0/sw0:3", "down")));
    ctl0.journal.setAlarms("role", List.of(new Alarm("no-heartbeat", "c0/ctl1", "silent")));
    ctl0.flush();
    ctl1.standBy();
    eventually(() -> assertThat(ctl1.revision()).isOne());
    ctl1.flush();
    long revision = operator.revision();
    Map<Path, Long> files = localFiles();

    for (int sweep = 0; sweep < 20; sweep++) {
      ctl0.records.publish(view(1, "", 50));
      ctl0.journal.setAlarms("nms", List.of(new Alarm("link-down", "c0/sw0:3", "down")));
      ctl0.lead(1);
      ctl1.standBy();
    }

    assertThat(operator.revision()).isEqualTo(revision);
    assertThat(localFiles()).isEqualTo(files).hasSize(2);
  }

  @Test
  void whatIsPublishedWhileTheStoreServiceIsAwayIsWrittenThroughItsReplacement() {
    ctl0.lead(1).stopStore();
    ctl0.lead(2).records.publish(view(2, "", 50));
    assertThat(ctl0.records.latest()).contains(view(2, "", 50));

    ctl0.startStore();

    eventually(() -> assertThat(ctl1.records.latest()).contains(view(2, "", 50)));
    eventually(() -> assertThat(operator.list(BOX)).containsOnlyKeys(BOX + 3));
  }

  private Map<Path, Long> localFiles() throws IOException {
    try (Stream<Path> files = Files.walk(home.resolve("c0"))) {
      return files
          .filter(Files::isRegularFile)
          .collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
    }
  }
}
