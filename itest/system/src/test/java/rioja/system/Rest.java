package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import rioja.client.Login;
import rioja.http.documents.Problem;
import rioja.lab.host.Patience;
import rioja.platform.tls.Pem;
import rioja.platform.tls.Tls;

/** One board's REST API as any HTTP client sees it. Each answer is held against the description. */
final class Rest {

  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private final String url;
  private final String token;
  private final SSLContext tls;
  private final HttpClient http;
  private final JsonNode description;

  Rest(String url, Login login) throws Exception {
    this.url = url;
    token = login.token();
    tls = Tls.towardsBoards(Pem.certificates(login.ca()));
    http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .sslContext(tls)
            .build();
    description = Outcome.JSON.readTree(send(request("GET /openapi.json")).body());
    // Clients must allow for new keys, but this release should send none that it does not describe.
    description.findParents("properties").forEach(schema -> close((ObjectNode) schema));
  }

  /** A request such as {@code GET /status}, with the token. */
  HttpRequest.Builder request(String line) {
    return request(line, BodyPublishers.noBody());
  }

  HttpRequest.Builder request(String line, BodyPublisher body) {
    return anonymous(line, body).header("Authorization", "Bearer " + token);
  }

  HttpRequest.Builder anonymous(String line, BodyPublisher body) {
    String[] words = line.split(" ");
    return HttpRequest.newBuilder(URI.create(url + "/api/v1" + words[1]))
        .timeout(Patience.LIMIT)
        .method(words[0], body);
  }

  HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return http.send(request.build(), BodyHandlers.ofString(UTF_8));
  }

  HttpResponse<Stream<String>> open(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return http.send(request.build(), BodyHandlers.ofLines());
  }

  Socket connect() throws IOException {
    URI board = URI.create(url);
    return tls.getSocketFactory().createSocket(board.getHost(), board.getPort());
  }

  /** Declares a body's length but sends only its first byte, and gives the answer's status line. */
  String announce(String line, int length) throws IOException {
    URI board = URI.create(url);
    try (Socket socket = connect()) {
      socket.setSoTimeout((int) Patience.LIMIT.toMillis());
      String head =
          "%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n#"
              .formatted(line.replace(" ", " /api/v1"), board.getAuthority(), token, length);
      socket.getOutputStream().write(head.getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
  }

  /** Every described operation, such as {@code GET /chassis/{chassis}}, with its description. */
  Map<String, JsonNode> operations() {
    Map<String, JsonNode> operations = new HashMap<>();
    description
        .get("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, operation) ->
                        operations.put(method.toUpperCase(Locale.ROOT) + " " + path, operation)));
    return operations;
  }

  /** Checks that an answer is a problem in the form of RFC 9457, of one kind. */
  Problem problem(HttpResponse<String> response, int status, String kind) throws IOException {
    assertThat(response.statusCode()).as(response.uri() + " " + response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).hasValue("application/problem+json");
    assertFits(response.body(), "Problem");
    Problem problem = Outcome.JSON.readValue(response.body(), Problem.class);
    assertThat(problem.status()).isEqualTo(status);
    assertThat(problem.type()).isEqualTo("urn:rioja:problem:" + kind);
    return problem;
  }

  void assertFits(String body, String schema) throws IOException {
    assertFits(body, description.at("/components/schemas").get(schema));
  }

  void assertFits(String body, JsonNode schema) throws IOException {
    ObjectNode whole = schema.deepCopy();
    whole.set("components", description.get("components"));
    assertThat(SCHEMAS.getSchema(whole).validate(Outcome.JSON.readTree(body))).as(body).isEmpty();
  }

  private static void close(ObjectNode schema) {
    schema.put("additionalProperties", false);
    schema.get("properties").findParents("properties").forEach(inner -> close((ObjectNode) inner));
  }
}
