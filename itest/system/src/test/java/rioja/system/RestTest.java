package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Event;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Limits;
import rioja.lab.host.Patience;

class RestTest extends InTheLab {
  private static final String STREAM = "GET /events/stream?chassis=c0";
  private static final String SWITCHOVER = "POST /chassis/{chassis}/switchover";

  private Rest rest;

  @BeforeEach
  void connect() throws Exception {
    rest = new Rest(url(primary), lab.context().login());
  }

  @Test
  void everyDescribedOperationAnswersAsDescribed() throws Exception {
    after("lab cut c0/sw0:5");
    eventually(() -> assertThat(alarms()).isNotEmpty());
    Map<String, JsonNode> operations = rest.operations();
    // The stream has its own test, and the CNMS's operations need a region of several chassis.
    // AccessTest, UpgradeTest, LocksTest and GridTest hold their own against the description.
    operations
        .keySet()
        .removeIf(
            operation ->
                operation.matches(
                    ".* /(region|users/|tokens|releases|upgrade/|features|federation|locks|networks|agen|jobs).*"));
    operations.remove("GET /events/stream");
    // These need a chassis with no template, or a dead board.
    operations.keySet().removeIf(operation -> operation.matches(".* /(survey|replacement)"));
    rest.assertFits(
        rest.send(rest.request("GET /replacement?board=" + standby)).body(), "Replacement");

    // Last, so that no request meets a new primary that has not looked around yet.
    JsonNode switchover = operations.remove(SWITCHOVER);
    for (Map.Entry<String, JsonNode> operation : operations.entrySet()) {
      assertAnswers(operation.getKey(), operation.getValue());
    }
    assertAnswers(SWITCHOVER, switchover);
  }

  @Test
  void theOperationsOnANetworkAnswerAsDescribed() throws Exception {
    String network =
        "{\"name\": \"n\", \"members\": [\"c0/s0/ep0\", \"0x0128\"], \"bandwidth\": \"1Gbps\"}";

    assertAnswers("POST /networks", network);
    try {
      assertAnswers("PUT /networks/{name}", "{\"priority\": 7}");
      for (String operation :
          List.of(
              "GET /networks",
              "GET /networks/{name}",
              "GET /capacity",
              "GET /backup",
              "POST /networks/settle")) {
        assertAnswers(operation, "");
      }
    } finally {
      assertAnswers("DELETE /networks/{name}", "");
    }
  }

  @Test
  void theSchemasRejectAMissingAnUndescribedOrAMistypedKey() throws IOException {
    String saved = "{\"text\": \"\", \"revision\": {\"number\": 1, \"file\": \"a\"%s}}";

    rest.assertFits(saved.formatted(", \"time\": 1"), "SavedRevision");
    for (String wrong : List.of("", ", \"time\": 1, \"by\": 1", ", \"time\": null")) {
      assertThatThrownBy(() -> rest.assertFits(saved.formatted(wrong), "SavedRevision"))
          .isInstanceOf(AssertionError.class);
    }
  }

  @Test
  void aWrongRequestGetsAProblemThatSaysWhy() throws Exception {
    long revision = revision();
    assertRefused("GET /nothing", 404, "not-found", "openapi.json");
    assertRefused("GET /chassis/c1/nodes", 404, "not-found", "c1");
    assertRefused("GET /site/revisions/one", 400, "bad-input", "revision");
    assertRefused("GET /chassis/c0/trace?from=1", 400, "bad-input", "to is missing");
    assertRefused("GET /chassis/c0/events?limit=10001", 400, "bad-input", "10000");
    assertRefused("GET /chassis/c0/events?limit=1&limit=2", 400, "bad-input", "twice");
    assertRefused("POST /chassis/c0/ports/disable?port=c1/sw0:1", 400, "bad-input", "c1/sw0:1");
    assertRefused("POST /restore", 400, "bad-input", "backup");
    assertRefused("DELETE /site", 405, "method-not-allowed", "GET, PUT");

    rest.problem(put("?dryrun=true", Sites.RELABELLED), 400, "bad-input");
    rest.problem(put("?dryRun=yes", Sites.RELABELLED), 400, "bad-input");
    rest.problem(put("?base=0", Sites.RELABELLED), 409, "conflict");
    assertThat(rest.problem(put("?file=a%26b", "format: ["), 400, "invalid-site").detail())
        .startsWith("a&b:1: ");
    assertThat(rest.problem(put("", Sites.RENUMBERED), 409, "disruptive").impact().ids())
        .hasSize(1);
    BodyPublisher notUtf8 = BodyPublishers.ofByteArray(new byte[] {'#', (byte) 0xB5});
    rest.problem(rest.send(rest.request("PUT /site", notUtf8)), 400, "bad-input");
    assertThat(revision()).isEqualTo(revision);
  }

  @Test
  void aStandbyRelaysToThePrimaryAndNamesItForALargeBody() throws Exception {
    rest = new Rest(url(standby), lab.context().login());
    long revision = revision();
    String large = Sites.USUAL + "# padding\n".repeat(Limits.RELAYED_CHARS / 10);

    assertThat(put("", Sites.RELABELLED).statusCode()).isEqualTo(200);
    assertThat(revision()).isEqualTo(revision + 1);
    rest.problem(put("", Sites.RENUMBERED), 409, "disruptive");
    assertThat(rest.problem(put("", large), 409, "not-primary").primary()).hasToString(primary);
    assertThat(rest.send(rest.request("GET /chassis/c0/errors")).statusCode()).isEqualTo(200);
  }

  @Test
  void aBodyOverTheLimitIsRefusedWhetherOrNotItsLengthIsDeclared() throws Exception {
    Map<String, Integer> limits =
        Map.of("PUT /site", SiteReader.MAX_BYTES, "POST /restore", Limits.BACKUP_BYTES);

    for (Map.Entry<String, Integer> limit : limits.entrySet()) {
      BodyPublisher body = BodyPublishers.ofByteArray(new byte[limit.getValue() + 1]);
      HttpResponse<String> chunked =
          rest.send(rest.request(limit.getKey(), BodyPublishers.fromPublisher(body)));
      assertThat(rest.problem(chunked, 413, "too-large").detail()).contains("" + limit.getValue());
      rest.problem(rest.send(rest.request(limit.getKey(), body)), 413, "too-large");
      assertThat(rest.announce(limit.getKey(), limit.getValue() + 1)).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void aStreamResumesAfterItsLastEventAndGoesOnLive() throws Exception {
    after("lab cut c0/sw0:5");
    List<Event> past = rioja.items(Event.class, "events --limit 2");

    HttpResponse<Stream<String>> response =
        rest.open(rest.request(STREAM).header("Last-Event-ID", past.get(0).id()));

    try (Stream<String> lines = response.body()) {
      assertThat(response.headers().firstValue("Content-Type")).hasValue("text/event-stream");
      Iterator<String> fields = lines.filter(line -> line.matches("\\w+: .*")).iterator();
      assertThat(fields.next()).isEqualTo("id: " + past.get(1).id());
      rest.assertFits(fields.next().substring("data: ".length()), "Event");
      rioja.ok("lab mend c0/sw0:5");
      await()
          .pollInSameThread()
          .atMost(Patience.LIMIT)
          .until(() -> fields.next().contains("link-up"));
    }
  }

  @Test
  void streamsAreLimitedAndNeverStarveOtherRequests() throws Exception {
    List<HttpResponse<Stream<String>>> streams = new ArrayList<>();
    try {
      for (int i = 0; i < 9; i++) {
        streams.add(rest.open(rest.request(STREAM)));
      }
      assertThat(streams).extracting(HttpResponse::statusCode).startsWith(200).contains(429);
      rioja.ok("trace 0x0110 0x0128");
    } finally {
      streams.forEach(stream -> stream.body().close());
    }

    await().atMost(Patience.LIMIT).until(this::aStreamOpens);
  }

  private boolean aStreamOpens() throws Exception {
    HttpResponse<Stream<String>> response = rest.open(rest.request(STREAM));
    response.body().close();
    return response.statusCode() == 200;
  }

  private void assertAnswers(String operation, JsonNode described) throws Exception {
    String line = filled(operation);
    HttpResponse<String> response =
        switch (described.get("operationId").asText()) {
          case "applySite" -> put("?dryRun=true", Sites.RENUMBERED);
          case "restore" ->
              rest.send(rest.request(line, BodyPublishers.ofString(rioja.ok("backup"))));
          case "previewSite" ->
              rest.send(rest.request(line, BodyPublishers.ofString(Sites.RENUMBERED)));
          case "followLeg" -> rest.send(rest.request(line + "?ingress=c0/sw0:0&id=296"));
          case "trace", "traceInChassis" ->
              rest.send(rest.request(line + "?from=c0/s0/ep0&to=0x0128"));
          case "linkTest" -> rest.send(rest.request(line + "?from=c0/ctl0&to=c0/ctl1&bytes=256"));
          case "enablePort", "disablePort" -> rest.send(rest.request(line + "?port=c0/sw0:5"));
          default -> rest.send(rest.request(line));
        };
    assertDescribed(line, response, described);
  }

  private void assertAnswers(String operation, String body) throws Exception {
    String line = operation.replace("{name}", "n");
    HttpResponse<String> response = rest.send(rest.request(line, BodyPublishers.ofString(body)));
    assertDescribed(line, response, rest.operations().get(operation));
  }

  private void assertDescribed(String line, HttpResponse<String> response, JsonNode described)
      throws IOException {
    assertThat(response.statusCode()).as(line + " " + response.body()).isEqualTo(200);
    String type = response.headers().firstValue("Content-Type").orElseThrow();
    rest.assertFits(
        response.body(), described.at("/responses/200/content").get(type).get("schema"));
  }

  private void assertRefused(String line, int status, String kind, String words) throws Exception {
    assertThat(rest.problem(rest.send(rest.request(line)), status, kind).detail()).contains(words);
  }

  /** Labelled as a form, as curl does by default. */
  private HttpResponse<String> put(String query, String site) throws Exception {
    return rest.send(
        rest.request("PUT /site" + query, BodyPublishers.ofString(site))
            .header("Content-Type", "application/x-www-form-urlencoded"));
  }

  private String filled(String operation) {
    String line = operation.replace("{chassis}", "c0");
    return line.contains("{revision}") ? line.replace("{revision}", "" + revision()) : line;
  }
}
