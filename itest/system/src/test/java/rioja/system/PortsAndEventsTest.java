package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Event;
import rioja.lab.host.Patience;

class PortsAndEventsTest extends InTheLab {
  private static final String TRUNK = "c0/sw0:4";

  @Test
  void aCutLinkIsAnEventAnAlarmAndACountedErrorUntilItIsMended() {
    after("lab cut " + TRUNK);

    eventually(() -> assertThat(alarms()).containsExactly("link-down " + TRUNK));
    assertThat(news()).contains("link-down " + TRUNK, "alarm-raised " + TRUNK);
    assertThat(rioja.ok("alarms")).contains("the link to c0/sw1:4 is down");
    assertThat(rioja.ok("events")).containsPattern("link-down +" + TRUNK);
    assertThat(rioja.ok("links --down")).hasLineCount(2).contains(TRUNK);
    assertThat(rioja.ok("errors")).containsPattern(TRUNK + " +[1-9]").doesNotContain("c0/sw0:7");
    assertThat(rioja.ok("errors --all")).containsPattern("c0/sw0:7 +0");

    after("lab mend " + TRUNK);

    awaitHealth();
    assertThat(news()).contains("link-up " + TRUNK, "alarm-cleared " + TRUNK);
    assertThat(rioja.items(Event.class, "events --limit 1")).hasSize(1);
  }

  @Test
  void aDisabledPortIsRoutedAroundThroughASwitchoverAndOpensFromEitherEnd() {
    int trunk = dump().exits("c0/sw0", 0x0128).iterator().next();

    after("port disable c0/sw0:" + trunk);
    after("switchover");

    assertThat(dump().document().get("links").toString()).doesNotContain("c0/sw0:" + trunk);
    assertThat(dump().exits("c0/sw0", 0x0128)).hasSize(1).doesNotContain(trunk);
    assertThat(rioja.ok("links --down")).containsPattern("c0/sw0:" + trunk + " .* disabled");
    awaitHealth();

    after("port enable c0/sw1:" + trunk);

    assertThat(dump().document().get("links").toString()).contains("c0/sw0:" + trunk);
  }

  @Test
  void aControllersOnlyPortCannotBeDisabled() {
    assertThat(rioja.run("port disable c0/sw0:2").exits(2).err()).contains("c0/ctl0");
    assertThat(rioja.json(Backup.class, "backup").disabledPorts()).isEmpty();
  }

  @Test
  void aFollowerHearsEachEventOnceAcrossASwitchoverAndEndsWithItsReader() throws Exception {
    Process follower = rioja.launch("events --follow --limit 1 --json");
    try {
      BufferedReader lines = follower.inputReader(UTF_8);
      List<Event> heard = new ArrayList<>(until(lines, event -> true));

      after("lab pull c0/s1");
      heard.addAll(until(lines, event -> event.kind().equals("board-removed")));
      after("switchover");
      after("lab insert c0/s1");
      heard.addAll(until(lines, event -> event.kind().equals("board-inserted")));

      assertThat(heard).doesNotHaveDuplicates();
      assertThat(heard)
          .filteredOn(event -> event.kind().startsWith("board-"))
          .extracting(Event::subject, event -> event.board().text())
          .containsExactly(tuple("c0/s1", primary), tuple("c0/s1", standby));

      lines.close();
      rioja.ok("lab cut c0/sw0:5");
      await().atMost(Patience.LIMIT).until(() -> !follower.isAlive());
    } finally {
      follower.destroyForcibly();
    }
  }

  /** The events up to and including a wanted one. */
  private static List<Event> until(BufferedReader lines, Predicate<Event> wanted)
      throws IOException {
    List<Event> events = new ArrayList<>();
    do {
      await().pollDelay(Duration.ZERO).atMost(Patience.LIMIT).until(lines::ready);
      events.add(Outcome.JSON.readValue(lines.readLine(), Event.class));
    } while (!wanted.test(events.get(events.size() - 1)));
    return events;
  }
}
