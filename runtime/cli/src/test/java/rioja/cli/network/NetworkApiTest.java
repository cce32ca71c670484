package rioja.cli.network;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.http.StubbedBoard;
import rioja.http.documents.Limits;

class NetworkApiTest extends AtAStubbedBoard {
  private static final String BODY = "{'name': 'n%d', 'members': ['c0'], 'bandwidth': '1Mbps'}";
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'name': 'n', 'members': ['c0'], 'bandwidth': 2000000} | has no unit
          {'name': 'n', 'members': ['c0'], 'bandwidth': '1Mbps', 'isolate': true} | 'isolate' is not among
          {'name': 'n', 'members': ['c0'], 'bandwidth': '1Mbps', 'priority': 1.5} | 'priority' has the wrong type
          {'name': 'n', 'members': 'c0', 'bandwidth': '1Mbps'} | 'members' has the wrong type
          {'name': 'n', 'members': [null], 'bandwidth': '1Mbps'} | holds null
          {'name': 'n', 'members': ['c0']} | needs a name, members and a bandwidth
          {'name': 'n', 'name': 'm'} | distinct keys
          null | not one JSON object
          `` | not one JSON object
          """)
  void aWrongBodyIsRefusedWithItsCause(String body, String cause) {
    HttpResponse<String> answer = post(body).join();

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains(cause);
    assertThat(networks.changes).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {Limits.NETWORK_BYTES + 1, 16 << 20})
  void aBodyHasALimit(int bytes) {
    assertThat(post(" ".repeat(bytes)).join().statusCode()).isEqualTo(413);
  }

  @Test
  void aViewerReadsButChangesNothing() {
    run(0, CREATE);
    token = StubbedBoard.VIEWER_TOKEN;

    List.of("network list", "network show video", "capacity", "wait").forEach(line -> run(0, line));
    for (String line :
        List.of(CREATE, "network update video --priority 1", "network delete video")) {
      assertThat(run(1, line).err()).contains("needs the role operator");
    }
  }

  @Test
  void theAuditLogNamesTheNetworkAndHowItsChangeEnded() {
    run(0, CREATE);
    run(1, "network update video --bandwidth 9Gbps");

    assertThat(board.audit())
        .containsExactly(
            "POST /networks?dryRun=false video: done",
            "PUT /networks/video?dryRun=false: 409 at most 8Gbps fits");
  }

  @Test
  void moreChangesThanThreadsWaitWithoutHoldingUpAReader() {
    networks.turn = new CompletableFuture<>();
    int many = 3 * StubbedBoard.THREADS;
    List<CompletableFuture<HttpResponse<String>>> answers =
        IntStream.range(0, many).mapToObj(BODY::formatted).map(this::post).toList();
    await().atMost(PATIENCE).until(() -> networks.changes.get() == many);

    assertThat(run(0, "network list").out()).contains("No networks");
    assertThat(board.audit()).isEmpty();
    networks.turn.complete(null);
    assertThat(answers).allMatch(answer -> answer.join().statusCode() == 200);
    assertThat(board.audit()).hasSize(many);
  }

  @Test
  void aCreationWhoseAnswerIsLostIsNotSentAgain() {
    networks.turn = new CompletableFuture<>();
    CompletableFuture<Printed> command = CompletableFuture.supplyAsync(() -> run(1, CREATE));
    await().atMost(PATIENCE).until(() -> networks.changes.get() == 1);
    board.hangUp();

    assertThat(command.join().err()).contains("may have taken effect", "network show video");
    assertThat(networks.changes).hasValue(1);
    networks.turn.complete(null);
    await().atMost(PATIENCE).until(() -> board.audit().toString().contains("video: done"));
  }

  @Test
  @Tag("long")
  void aChangeMayOutlastTheServersUsualTimeouts() {
    networks.turn = new CompletableFuture<Void>().completeOnTimeout(null, 65, SECONDS);

    assertThat(run(0, CREATE).out()).contains("video was created");
  }

  private CompletableFuture<HttpResponse<String>> post(String body) {
    return http.sendAsync(
        HttpRequest.newBuilder(board.address().resolve("/api/v1/networks"))
            .timeout(PATIENCE)
            .header("Authorization", "Bearer " + token)
            .POST(BodyPublishers.ofString(body.replace('\'', '"')))
            .build(),
        BodyHandlers.ofString());
  }
}
