package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.lab.host.Patience;

@Tag("long")
class MonitoringTest extends InTheLab {
  private static final Path RULES = Path.of("../../docs/examples/alerts.yml");
  private static final Path MANUAL = Path.of("../../docs/monitoring.md");

  private Rest rest;

  @BeforeEach
  void connect() throws Exception {
    rest = new Rest(url(primary), lab.context().login());
  }

  @Test
  void thePrimaryAloneTellsOfTheFabricAndFollowsIt() throws Exception {
    after("lab pull c0/s3");

    assertThat(metrics(primary))
        .contains(
            "rioja_primary{chassis=\"c0\"} 1\n",
            "rioja_nodes{chassis=\"c0\",state=\"online\"} 5\n",
            "rioja_nodes{chassis=\"c0\",state=\"absent\"} 1\n")
        .containsPattern("port=\"c0/sw1:1\",kind=\"link-loss\"} [1-9]");
    assertThat(metrics(standby))
        .contains("rioja_standby{chassis=\"c0\"} 1\n")
        .doesNotContain("rioja_nodes");
    rest.problem(get(primary, "/metrics"), 401, "unauthorized");
  }

  @Test
  void bothBoardsStayLiveAndReadyWithoutEtcdAndNeedNoToken() throws Exception {
    lab.kill("etcd");
    await(primary, "rioja_alarms{chassis=\"c0\",kind=\"etcd-unreachable\"}");

    for (String board : List.of(primary, standby)) {
      assertThat(get(board, "/livez").body()).isEqualTo("ok\n");
      assertThat(get(board, "/readyz").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aBoardThatIsCutOffFromTheFabricAndItsPeerLivesButIsNotReady() throws Exception {
    lab.kill(standby);
    rioja.ok("lab cut", primary + ":0");

    await(primary, "rioja_ready 0");
    assertThat(get(primary, "/readyz").statusCode()).isEqualTo(503);
    assertThat(get(primary, "/livez").statusCode()).isEqualTo(200);
    rioja.ok("lab mend", primary + ":0");
  }

  @Test
  void theManualAndTheRulesNameWhatBoardsServeAndPromtoolAcceptsIt() throws Exception {
    String cnms = lab.client().status().cnms().text();
    await(cnms, "rioja_collector_up{collector=\"grid\"} 1");
    List<String> pages = List.of(metrics(primary), metrics(standby), metrics(cnms));

    assertThat(names(Files.readString(MANUAL))).isEqualTo(names(String.join("", pages)));
    assertThat(names(Files.readString(MANUAL))).containsAll(names(Files.readString(RULES)));
    for (String page : pages) {
      promtool(page, "metrics");
    }
    promtool("", "rules", RULES.toString());
  }

  private static List<String> names(String text) {
    return Pattern.compile("\\b(rioja|process)_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .sorted()
        .toList();
  }

  private static void promtool(String input, String... words) throws Exception {
    ProcessBuilder command = new ProcessBuilder("promtool", "check");
    command.command().addAll(List.of(words));
    Process process;
    try {
      process = command.start();
    } catch (IOException e) {
      throw new AssertionError("promtool is missing. It is in Debian's package prometheus", e);
    }
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    Cli.outcome(process).exits(0);
  }

  private void await(String board, String sample) {
    Awaitility.await()
        .atMost(Patience.LIMIT)
        .untilAsserted(() -> assertThat(metrics(board)).contains(sample));
  }

  private String metrics(String board) throws Exception {
    HttpResponse<String> page =
        rest.send(rest.request("GET /").uri(URI.create(url(board) + "/metrics")));
    assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
    return page.body();
  }

  private HttpResponse<String> get(String board, String path) throws Exception {
    return rest.send(HttpRequest.newBuilder(URI.create(url(board) + path)));
  }
}
