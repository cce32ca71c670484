package rioja.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/**
 * The API of one board. It uses {@link HttpURLConnection}, which unlike the JDK's newer client
 * costs a short-lived program no TLS set-up.
 */
public final class BoardClient {
  static final Duration PROBE_PATIENCE = Duration.ofSeconds(5);

  private final URI api;
  private final String token;

  public BoardClient(URI api, String token) {
    requireAddress(api, "http://ctl0:8080");
    if (!token.matches("[!-~]+")) {
      throw Kind.BAD_INPUT.because("a token is one word of printable ASCII");
    }
    this.api = api;
    this.token = token;
  }

  /** An address that a board has published, if it is one. */
  static Optional<URI> address(String text) {
    try {
      return Optional.of(new URI(text)).filter(BoardClient::usable);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  static void requireAddress(URI address, String example) {
    if (!usable(address)) {
      throw Kind.BAD_INPUT.because("'" + address + "' is not an address such as " + example);
    }
  }

  private static boolean usable(URI address) {
    return address.getHost() != null
        && String.valueOf(address.getScheme()).matches("https?")
        && address.getPort() <= 0xFFFF;
  }

  public URI api() {
    return api;
  }

  /** What this board believes, whatever its role. */
  public BoardStatus status() {
    return call(Request.get("/status").within(PROBE_PATIENCE), Shape.one(BoardStatus.class));
  }

  <T> T call(Request request, Shape<T> answer) {
    try (InputStream body = open(request)) {
      return answer.read(body);
    } catch (IOException e) {
      throw silent(request, e);
    }
  }

  /** Hands over each line of an answer until it ends or {@code wantsMore} says no. */
  void stream(Request request, Predicate<String> wantsMore) {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(request), UTF_8))) {
      String line = lines.readLine();
      while (line != null && wantsMore.test(line)) {
        line = lines.readLine();
      }
    } catch (IOException e) {
      throw silent(request, e);
    }
  }

  private InputStream open(Request request) throws IOException {
    HttpURLConnection http =
        (HttpURLConnection)
            api.resolve("/api/v1" + request.target()).toURL().openConnection(Proxy.NO_PROXY);
    http.setRequestMethod(request.method());
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) PROBE_PATIENCE.toMillis());
    http.setReadTimeout((int) request.patience().toMillis());
    http.setRequestProperty("Authorization", "Bearer " + token);
    if (request.body() != null) {
      byte[] bytes = request.body().text().getBytes(UTF_8);
      http.setRequestProperty("Content-Type", request.body().type());
      http.setDoOutput(true);
      // Streaming also keeps the JDK from silently sending a change twice.
      http.setFixedLengthStreamingMode(bytes.length);
      try (OutputStream out = http.getOutputStream()) {
        out.write(bytes);
      }
    }
    if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw refusal(http);
    }
    return http.getInputStream();
  }

  private ProblemException refusal(HttpURLConnection http) throws IOException {
    try (InputStream body = http.getErrorStream()) {
      if (body != null && "application/problem+json".equals(http.getContentType())) {
        return new ProblemException(Wire.JSON.readValue(body, Problem.class));
      }
    }
    return Kind.UNAVAILABLE.because(
        "%s serves no Rioja API at present (HTTP %d)".formatted(api, http.getResponseCode()));
  }

  private ProblemException silent(Request request, IOException cause) {
    String doubt = request.method().equals("GET") ? "" : "; the request may have taken effect";
    return Kind.NO_ANSWER.because(
        "%s does not answer (%s)%s".formatted(api, cause.getMessage(), doubt));
  }
}
