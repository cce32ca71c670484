package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Problem;
import rioja.lab.Release;

/** What needs no board. */
@Timeout(300)
class OfflineTest {
  @TempDir private Path folder;
  private Cli rioja;

  @BeforeEach
  void haveNoLab() {
    rioja = Cli.in(folder);
  }

  @Test
  void siteInitMakesOneCaThatThenIssuesCertificates() throws IOException {
    Path board = folder.resolve("board");
    assertThat(rioja.run("pki issue board c0/ctl0 --host ctl0 --out", board).exits(2).err())
        .contains("rioja site init");

    rioja.ok("site init");
    String token = Files.readString(folder.resolve("pki/root-token"));

    assertThat(rioja.run("site init").err()).contains("holds a CA already");
    assertThat(folder.resolve("pki/root-token")).hasContent(token);
    rioja.ok("pki issue board c0/ctl0 --host ctl0 --out", board);
    assertThat(board.resolve("ca.pem")).hasSameTextualContentAs(folder.resolve("pki/ca.pem"));
  }

  @Test
  void theFirstAdminsTokenIsNeverSentWithoutTls() throws IOException {
    rioja.ok("site init");

    try (ServerSocket plain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(rioja.run("login http://127.0.0.1:" + plain.getLocalPort()).exits(2).err())
          .contains("needs a token");
    }
  }

  @Test
  void everyCommandHasHelp() {
    List<String> commands = commandsUnder("");

    assertThat(commands).contains("status", "wait", "plan", "ids export", "lab up", "lab thaw");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nodez",
        "port",
        "nodes --bogus",
        "trace c0/s0/ep0",
        "linktest c0/ctl0 c0/ctl0",
        "linktest c0/ctl0 c0:1",
        "linktest c0/ctl0 c0/ctl1 --size 5MiB",
        "linktest c0/ctl0 c0/ctl1 --size 7",
        "linktest c0/ctl0 c0/ctl1 --transfers 0",
        "port disable sw0",
        "wait --timeout soon",
        "ids export --format xml",
        "ids export --format c",
        "quorum 0",
        "quorum 7 --algorithm guess",
        "quorum 7 --limit 0",
        "ring no-such-file",
        "validate no-such-file",
        "validate .",
        "apply no-such-file",
        "restore no-such-file",
        "status --api ctl0:8080"
      })
  void misuseIsBadInputWithOneDocumentAndNoStackTrace(String command) {
    Outcome outcome = rioja.run(command + " --json").exits(2);

    assertThat(outcome.as(Problem.class).detail()).isNotBlank();
    assertThat(outcome.err()).startsWith("rioja: ").doesNotContain("Exception");
  }

  @Test
  void aFileNameNeedNotBeAsciiInThePlainestLocale() throws Exception {
    // The shell spells the name, since this JVM's own locale may be unable to.
    String script =
        "f=$(printf 'z\\303\\274rich.yaml'); trap 'rm $f' EXIT; cp \"$1\" $f; LC_ALL=C \"$0\""
            + " validate $f";
    Release release = Release.locate();
    Process shell =
        new ProcessBuilder(
                "sh", "-c", script, release.cli().toString(), release.example("small").toString())
            .directory(folder.toFile())
            .start();

    assertThat(Cli.outcome(shell).exits(0).out()).contains("zürich.yaml");
  }

  @Test
  void withNoLabOrNoEtcdProgramTheMessageSaysWhatToDo() throws Exception {
    Cli withoutEtcd =
        new Cli(Map.of("RIOJA_HOME", folder.toString(), "ETCD", folder.resolve("none").toString()));

    assertThat(rioja.run("nodes").exits(1).err()).contains("rioja lab up", "--api");
    assertThat(withoutEtcd.spawn("lab up").exits(1).err()).contains("PATH", "ETCD");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void validateCountsAGoodFileAndPointsAtTheLineOfABadOne() {
    Path twice = Sites.save(folder, Sites.edited("[sw1:1, s3/a]", "[sw1:0, s3/a]"));

    assertThat(rioja.ok("validate", Sites.save(folder, Sites.USUAL)))
        .contains("switches: 2, nodes: 6");
    Outcome outcome = rioja.run("validate", twice).exits(2);
    assertThat(outcome.err()).startsWith(twice + ":23: ").contains("sw1:0");
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void aFileOverTheLimitOrNotInUtf8IsRefused() throws IOException {
    Path large = Files.write(folder.resolve("large"), new byte[SiteReader.MAX_BYTES + 1]);
    Path latin = Files.write(folder.resolve("latin"), new byte[] {'#', '\n', '#', (byte) 0xB5});

    assertThat(rioja.run("validate", large).exits(2).err()).contains("" + SiteReader.MAX_BYTES);
    assertThat(rioja.run("validate", latin).exits(2).err()).contains(latin + ":2: ", "UTF-8");
  }

  @Test
  void aPlanLeadsEveryIdToItsNodeAndUsesBothTrunks() throws Exception {
    Path site = Sites.save(folder, Sites.USUAL);

    Dump plan = new Dump(rioja.spawn("plan --engine astar", site).exits(0).as(JsonNode.class));

    assertThat(plan.ids()).hasSize(6).containsEntry("c0/s3/ep0", 0x0128);
    assertThat(plan.exits("c0/sw1", 0x0128)).containsExactly(1);
    assertThat(Stream.of(0x0101, 0x0120, 0x0128).flatMap(id -> plan.exits("c0/sw0", id).stream()))
        .hasSize(3)
        .containsOnly(4, 5);
    assertThat(rioja.run("plan --engine best", site).exits(2).err()).contains("astar");
  }

  /** Asks for a command's help, and does the same for each command that this lists. */
  private List<String> commandsUnder(String command) {
    String help = rioja.ok((command + " --help").strip());
    assertThat(help).startsWith(("Usage: rioja " + command).strip());
    return help.lines()
        .dropWhile(line -> !line.equals("Commands:"))
        .takeWhile(line -> !line.isEmpty())
        .filter(line -> line.matches(" {2}\\w.*"))
        .map(line -> (command + " " + line.strip().split(" ")[0]).strip())
        .flatMap(each -> Stream.concat(Stream.of(each), commandsUnder(each).stream()))
        .toList();
  }
}
