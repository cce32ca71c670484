package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.Term;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Directories;
import rioja.twin.Stats;

class WithoutEtcdTest extends InTheLab {
  private static final String NODE = "c0/s2/ep0";

  @Test
  void changesAreRefusedWithAdviceAndEverythingCanStillBeSeen() {
    String nodes = rioja.ok("nodes");
    long revision = revision();

    rioja.ok("lab kill etcd");

    eventually(() -> assertThat(alarms()).contains("etcd-unreachable " + primary));
    assertThat(rioja.ok("alarms")).contains("start it");
    assertThat(rioja.ok("status")).contains("(unreachable)");
    assertThat(rioja.run("apply", save(Sites.RELABELLED)).exits(1).err())
        .contains("etcd", "rioja.store", "start it");
    assertThat(rioja.run("port disable c0/sw0:5").exits(1).err()).contains("etcd", "start it");
    assertThat(rioja.ok("nodes --api", url(primary), "--token-file", lab.files().tokenFile()))
        .isEqualTo(nodes);
    assertThat(rioja.ok("site show")).isEqualTo(Sites.USUAL);
    assertThat(rioja.ok("apply --dry-run", save(Sites.RENUMBERED))).contains("0x0130");
    rioja.ok("trace c0/s0/ep0", NODE);

    rioja.ok("lab start etcd");
    awaitHealth();
    assertThat(revision()).isEqualTo(revision);
    assertThat(counted().routeChanges()).isZero();
  }

  @Test
  void hotPlugAndATakeoverWorkAndEtcdCatchesUp() {
    rioja.ok("lab kill etcd");

    after("lab pull c0/s2");
    assertThat(dump().exits("c0/sw0", 0x0120)).isEmpty();
    after("lab insert c0/s2");
    rioja.ok("trace c0/s0/ep0", NODE);
    Stats before = lab.stats();
    after("lab kill " + primary);
    assertThat(roles().primary()).hasToString(standby);
    assertThat(lab.stats().since(before).routeChanges()).isZero();
    after("lab pull c0/s2");
    assertThat(dump().exits("c0/sw0", 0x0120)).isEmpty();

    rioja.ok("lab start etcd");

    assertEtcdCatchesUp();
    eventually(() -> assertThat(stored("/rioja/views/c0/nodes/")).containsOnlyOnce("ABSENT"));
    String inThisTerm = standby + " is primary in term " + roles().term() + ";";
    eventually(() -> assertThat(stored("/rioja/journals/c0/events/")).containsOnlyOnce(inThisTerm));
  }

  @Test
  void aChassisStartsColdFromItsBoardsCopies() {
    Map<String, Integer> ids = dump().ids();
    Term term = roles().term();
    rioja.ok("port disable c0/sw0:5");
    eventually(
        () ->
            assertThat(lab.boardFile(standby).resolveSibling("data/site.json"))
                .content()
                .contains("c0/sw0:5"));
    rioja.ok("lab kill etcd");

    rioja.ok("lab pull c0");
    rioja.ok("lab insert c0");

    eventually(() -> assertThat(dump().ids()).isEqualTo(ids));
    eventually(() -> assertThat(roles().standby()).isNotNull());
    settle();
    assertThat(roles().term()).isGreaterThan(term);
    assertThat(rioja.ok("links --down")).containsPattern("c0/sw0:5 .* disabled");
    rioja.ok("trace c0/s0/ep0", NODE);

    rioja.ok("lab start etcd");
    assertEtcdCatchesUp();
    awaitHealth();
  }

  @Test
  @Tag("long")
  void aBackupRestoresOntoAnEmptyEtcdAndBlankBoardsAndNoRouteChanges() throws IOException {
    Path backup = folder.resolve("backup.json");
    rioja.ok("apply", save(Sites.RELABELLED));
    after("port disable c0/sw0:5");
    rioja.ok("backup", backup);
    String history = rioja.ok("site history");
    Stats before = lab.stats();
    for (String controller : List.of(standby, primary)) {
      lab.kill(controller);
      Directories.delete(lab.boardFile(controller).resolveSibling("data"));
    }
    lab.kill("etcd");
    Directories.delete(lab.home().resolve("lab/etcd/etcd0"));
    List.of("etcd", primary, standby).forEach(lab::start);
    eventually(() -> assertThat(rioja.ok("status")).contains("(reachable)"));
    assertThat(rioja.run("wait --timeout 1s").exits(1).err()).contains("rioja apply");

    rioja.ok("restore", backup);

    awaitHealth();
    assertThat(rioja.ok("site history")).isEqualTo(history);
    assertThat(rioja.ok("nodes")).contains("Sonar");
    assertThat(rioja.ok("links --down")).containsPattern("c0/sw0:5 .* disabled");
    assertThat(lab.stats().since(before).routeChanges()).isZero();
  }

  private void assertEtcdCatchesUp() {
    eventually(
        () -> {
          ChassisStatus roles = roles();
          assertThat(stored("/rioja/roles/c0/term")).contains("\"term\":" + roles.term() + ",");
          assertThat(box()).startsWith(url(roles.primary().text()));
          assertThat(alarms()).noneMatch(alarm -> alarm.startsWith("etcd-"));
        });
  }

  private String stored(String prefix) {
    return lab.keys(prefix).stream().map(EtcdKeys.Entry::value).collect(Collectors.joining("\n"));
  }
}
