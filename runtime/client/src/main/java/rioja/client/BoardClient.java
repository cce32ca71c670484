package rioja.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import rioja.cluster.access.Caller;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/**
 * The API of one board. It uses {@link HttpURLConnection}, which starts sooner than the JDK's newer
 * client.
 */
public final class BoardClient {
  static final Duration PROBE_PATIENCE = Duration.ofSeconds(5);

  private final URI api;
  private final Login login;

  public BoardClient(URI api, Login login) {
    requireAddress(api, "https://ctl0:8443");

    this.api = api;
    this.login = login;
  }

  /** An address that was published, if it is one, and no less secure than where it was learnt. */
  public static Optional<URI> address(String text, URI source) {
    try {
      return Optional.of(new URI(text))
          .filter(BoardClient::usable)
          .filter(found -> found.getScheme().equals("https") || source.getScheme().equals("http"));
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

  /** Whose token this client shows. */
  public Caller whoAmI() {
    return call(Request.get("/whoami"), Shape.one(Caller.class));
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
    if (!login.https().reaches(api)) {
      String lack =
          api.getScheme().equals("https")
              ? " needs the site's CA: give --ca"
              : " is beyond loopback, so it must be https";
      throw Kind.UNAUTHORIZED.because(api + lack);
    }
    HttpURLConnection http = login.https().open(api.resolve("/api/v1" + request.target()));
    http.setRequestMethod(request.method());
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) PROBE_PATIENCE.toMillis());
    http.setReadTimeout((int) request.patience().toMillis());
    http.setRequestProperty("Authorization", "Bearer " + login.token());
    if (request.body() != null) {
      byte[] bytes = request.body().content().get();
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
    if (cause instanceof SSLException && cause.getCause() instanceof CertificateException wrong) {
      return Kind.UNAUTHORIZED.because(
          api + " is not trusted, and was sent nothing: " + wrong.getMessage());
    }
    String doubt = request.method().equals("GET") ? "" : "; the request may have taken effect";
    return Kind.NO_ANSWER.because(
        "%s does not answer (%s)%s".formatted(api, cause.getMessage(), doubt));
  }
}
