package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.client.Https;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.lab.twin.Blueprints;
import rioja.packaging.Authority;
import rioja.packaging.Identity;
import rioja.packaging.Posting;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.site.SiteFiles;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

/** Boards and members of etcd that run from the files which {@code flash} writes, on the twin. */
@Tag("long")
class EtcdLayoutsTest {
  private static final List<String> BOARDS = List.of("c0/ctl0", "c0/ctl1", "w0");

  /** The ports are fixed, so each run takes loopback addresses of its own. */
  private static final String NET = "127.77." + ProcessHandle.current().pid() % 250 + ".";

  private final Map<String, Child> processes = new HashMap<>();
  @TempDir private Path home;
  private Cli cli;
  private String site;
  private TwinServer twin;

  @AfterEach
  void stop() {
    processes.values().forEach(Child::close);
    twin.close();
  }

  @Test
  void withOneMemberTheFabricIsStillManagedWhenItsBoardDies() throws IOException {
    bringUp(BOARDS.subList(0, 1), BOARDS.subList(0, 2));

    kill("c0/ctl0");

    patiently().until(() -> cli.run("wait").status() == 0);
    twin.run(fabric -> fabric.reset("c0/s1"));
    cli.ok("wait --timeout 2m");
    assertThat(twin.<Boolean>call(fabric -> fabric.delivers("c0/s0/ep0", "c0/s1/ep0"))).isTrue();
    assertThat(cli.run("port disable c0/sw0:0").exits(1).err()).contains("etcd");
  }

  @Test
  void ofThreeMembersOneMayDieAndBeReplaced() throws IOException {
    bringUp(BOARDS, BOARDS);

    kill("c0/ctl0");
    patiently().until(() -> cli.run("port disable c0/sw0:0").status() == 0);

    String dead =
        StreamSupport.stream(askEtcd("list", "{}").path("members").spliterator(), false)
            .filter(member -> member.path("name").asText().equals("c0-ctl0"))
            .findAny()
            .orElseThrow()
            .path("ID")
            .asText();
    patiently().untilAsserted(() -> askEtcd("remove", "{\"ID\": \"" + dead + "\"}"));
    patiently()
        .untilAsserted(() -> askEtcd("add", "{\"peerURLs\": [\"https://" + NET + "11:2380\"]}"));
    flashAndStart("c0/ctl0", true);
    patiently()
        .until(() -> cli.run("doctor --board-file", boardFile("c0/ctl0", true)).status() == 0);

    kill("w0");
    patiently().until(() -> cli.run("port enable c0/sw0:0").status() == 0);
  }

  private void bringUp(List<String> members, List<String> boards) throws IOException {
    site =
        Files.readString(Release.locate().example("two-boards"))
            .replace("  etcd: [c0/ctl0]", "    w0: 10.0.0.13/24\n  etcd: " + members)
            .replace("10.0.0.", NET);
    twin = TwinServer.start(new Twin(Blueprints.of(new SiteFiles().read("site.yaml", site))));
    cli = Cli.in(home);
    cli.ok("site init");
    for (String board : boards) {
      flashAndStart(board, false);
    }
    String login = "login https://%s11:8443,https://%s12:8443".formatted(NET, NET);
    patiently().until(() -> cli.run(login).status() == 0);
    patiently().until(() -> cli.ok("status --json").contains("\"standby\":\"c0/"));
    cli.ok("wait --timeout 2m");
  }

  private void flashAndStart(String board, boolean spare) throws IOException {
    Path folder = Files.createDirectories(boardFile(board, spare).getParent());
    Posting posting =
        Posting.of(
            new BoardName(board), new SiteFiles().readToFlash("site", site), Optional.empty());
    Identity identity = new Identity(posting, folder.getParent());
    ObjectNode file =
        identity.boardFile(posting.controller() ? List.of("twin", "nms", "cnms") : List.of("grid"));
    if (posting.controller()) {
      Identity.settings(file, "rioja.mport.twin")
          .put("address", Loopback.hostAndPort(twin.port()))
          .put("endpoint", board);
    }
    identity.describe(file, Optional.of(site), spare, folder);
    // A member's own connections leave from the first loopback address.
    identity.certify(
        Authority.in(home.resolve("pki")), List.of(Loopback.HOST), Duration.ofDays(90), folder);
    if (posting.runsEtcd()) {
      List<String> command = new ArrayList<>(List.of("env", "-i"));
      command.addAll(Files.readAllLines(folder.resolve("etcd.env")));
      command.add(EtcdCluster.program().toString());
      start(board + " etcd", command, folder.resolve("etcd.log"));
    }
    List<String> command = List.of("" + Release.locate().board(), "" + boardFile(board, spare));
    start(board, command, folder.resolve("board.log"));
  }

  private Path boardFile(String board, boolean spare) {
    return home.resolve(board + (spare ? "-spare" : "")).resolve("identity/board.json");
  }

  private void start(String name, List<String> command, Path log) {
    processes.put(name, new Child(name, command, log));
    processes.get(name).start();
  }

  private void kill(String board) {
    processes.get(board).kill();
    processes.get(board + " etcd").kill();
  }

  /** What {@code etcdctl member} sends. */
  private JsonNode askEtcd(String verb, String body) throws IOException {
    HttpURLConnection call =
        Https.toEtcd(Credentials.in(boardFile("w0", false).getParent()))
            .open(URI.create("https://" + NET + "13:2379/v3/cluster/member/" + verb));
    call.setDoOutput(true);
    call.getOutputStream().write(body.getBytes(UTF_8));
    assertThat(call.getResponseCode()).isEqualTo(200);
    return Outcome.JSON.readTree(call.getInputStream());
  }

  private static ConditionFactory patiently() {
    return Awaitility.await().pollInterval(Duration.ofSeconds(1)).atMost(Duration.ofMinutes(3));
  }
}
