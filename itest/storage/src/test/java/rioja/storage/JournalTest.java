package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;

class JournalTest extends ChassisRig {
  private static final Alarm LINK = new Alarm("link-down", "c0/sw0:3", "no link");
  private static final Alarm NARROW = new Alarm("link-degraded", "c0/sw0:2", "1x");
  private static final Alarm HEARTBEAT = new Alarm("no-heartbeat", "ethernet", "silent");

  @Test
  void bothBoardsShareOneHistoryAndHearOfEachEventOnce() {
    List<String> heard = new CopyOnWriteArrayList<>();
    ctl0.lead(1).journal.follow(event -> heard.add(event.message()));

    ctl0.journal.record("note", "c0", "first");
    ctl0.flush();
    ctl1.standBy().journal.record("note", "c0", "second");

    eventually(() -> assertThat(heard).containsExactly("first", "second"));
    eventually(() -> assertThat(ctl1.journal.events(9)).isEqualTo(ctl0.journal.events(9)));
    assertThat(ctl0.journal.events(1)).extracting(Event::board).containsExactly(ctl1.name);
  }

  @Test
  void aStoreThatIsReplacedInMidCallCostsNoEvent() {
    AtomicInteger failedCalls = ctl0.loseStoresClasses();
    ctl0.journal.record("note", "c0", "meanwhile");
    eventually(() -> assertThat(failedCalls).hasPositiveValue());

    ctl0.stopStore();
    ctl0.startStore();

    eventually(() -> assertThat(ctl1.events("note")).containsExactly("meanwhile"));
  }

  @Test
  void theHistoryKeepsTheLatestThousandEvents() {
    for (int i = 0; i < 1500; i++) {
      ctl0.journal.record("note", "c0", "event " + i);
      if (i % 500 == 499) {
        ctl0.flush();
      }
    }

    assertThat(operator.list("/rioja/journals/c0/events/").size()).isEqualTo(1000);
    List<String> latest = IntStream.range(500, 1500).mapToObj(i -> "event " + i).toList();
    eventually(() -> assertThat(ctl1.events("note")).isEqualTo(latest));
  }

  @Test
  void eventsFromAnOutageSurviveARestartAndAreWrittenOnceEach() {
    killEtcd();
    ctl0.journal.record("note", "c0", "before the restart");
    awaitUnreachable(ctl0);
    assertThat(ctl0.journal.alarms().get(0).message()).contains("start it");
    assertThat(ctl0.records.flushed()).isDone();
    eventually(() -> assertThat(home.resolve("c0/ctl0/events.json")).exists());
    ctl0.close();
    Controller restarted = boot("c0/ctl0");
    restarted.journal.record("note", "c0", "after it");

    resumeEtcd();

    eventually(
        () -> assertThat(ctl1.events("note")).containsExactly("before the restart", "after it"));
    eventually(() -> assertThat(restarted.alarms()).isEmpty());
    assertThat(operator.list("/rioja/journals/c0/events/").keySet())
        .allMatch(key -> operator.writes(key) == 1);
  }

  @Test
  void aTakeoverKeepsTheAlarmsThatPersistAndDropsTheDeadBoards() {
    ctl0.lead(1).journal.setAlarms("nms", List.of(LINK, NARROW));
    ctl0.journal.setAlarms("role", List.of(HEARTBEAT));
    ctl1.standBy().journal.setAlarms("nms", List.of());
    eventually(() -> assertThat(ctl1.alarms()).hasSize(3));
    long since = ctl1.journal.alarms().get(0).since();

    ctl0.close();
    eventually(() -> assertThat(ctl1.alarms()).doesNotContain("c0/ctl0 no-heartbeat"));
    assertThat(ctl1.lead(2).alarms())
        .containsExactlyInAnyOrder("c0/ctl1 link-down", "c0/ctl1 link-degraded");
    ctl1.journal.setAlarms("nms", List.of(LINK));
    ctl1.flush();

    assertThat(ctl1.journal.alarms())
        .containsExactly(new RaisedAlarm("link-down", "c0/sw0:3", "no link", ctl1.name, since));
    assertThat(ctl1.events("alarm-raised")).containsOnlyOnce("link-down: no link");
    assertThat(ctl1.events("alarm-cleared")).containsExactly("link-degraded");
    assertThat(operator.list("/rioja/journals/c0/alarms/")).hasSize(1);
  }

  @Test
  void whatAManagerSetAfterItsTermIsNotRaisedInALaterOne() {
    ctl0.lead(1).standBy().journal.setAlarms("nms", List.of(LINK));

    ctl0.journal.managerLeft();

    assertThat(ctl0.lead(3).alarms()).isEmpty();
  }

  @Test
  void aDeposedPrimaryLosesTheManagersAlarmsAndKeepsItsOwn() {
    ctl0.lead(1).journal.setAlarms("nms", List.of(LINK));
    ctl0.journal.setAlarms("role", List.of(HEARTBEAT));
    ctl0.flush();

    ctl1.journal.setAlarms("nms", List.of(NARROW));
    ctl1.lead(2);
    ctl0.standBy();

    for (Controller board : List.of(ctl0, ctl1)) {
      eventually(
          () ->
              assertThat(board.alarms())
                  .containsExactlyInAnyOrder("c0/ctl0 no-heartbeat", "c0/ctl1 link-degraded"));
    }
  }

  @Test
  @Tag("long")
  void anyNumberOfAlarmsOfAnyLengthIsBoundedAndSettles() {
    String endless = "/机\uD83D\uDE00".repeat(500);
    ctl0.journal.setAlarms(
        "role", IntStream.range(0, 1100).mapToObj(i -> new Alarm("k", "s/" + i, endless)).toList());

    ctl0.flush();

    assertThat(ctl0.alarms()).hasSize(1000).contains("c0/ctl0 too-many-alarms");
    eventually(() -> assertThat(ctl1.journal.alarms().equals(ctl0.journal.alarms())).isTrue());
  }

  @Test
  @Tag("long")
  void aFullEtcdIsAnAlarmThatNamesTheCauseAndLosesNoEvent() {
    operator.setFull(true);
    ctl0.journal.record("note", "c0", "while full");

    eventually(() -> assertThat(ctl0.alarms()).containsExactly("c0/ctl0 etcd-refuses"));
    assertThat(ctl0.journal.alarms().get(0).message()).contains("space exceeded");

    operator.setFull(false);
    eventually(() -> assertThat(ctl1.events("note")).containsExactly("while full"));
    eventually(() -> assertThat(ctl0.alarms()).isEmpty());
  }

  @Test
  void aDataDirectoryThatCannotBeWrittenIsAnAlarmUntilItCan() throws IOException {
    Path obstacle = Files.createDirectories(home.resolve("c0/ctl0/.site.json"));

    ctl0.sites.apply("site", "one", 0);

    eventually(() -> assertThat(ctl0.alarms()).containsExactly("c0/ctl0 local-copy-stale"));
    Files.delete(obstacle);
    eventually(() -> assertThat(ctl0.alarms()).isEmpty());
    assertThat(home.resolve("c0/ctl0/site.json")).exists();
  }
}
