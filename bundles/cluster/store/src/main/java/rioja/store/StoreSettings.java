package rioja.store;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import rioja.cluster.store.StoreException;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;

/**
 * Where etcd is, and who this board is to it.
 *
 * @param user empty if etcd asks for none, and {@code passwordFile} likewise
 * @param credentials needed for an {@code https} endpoint
 */
public record StoreSettings(
    List<URI> endpoints, String user, String passwordFile, Optional<Credentials> credentials) {
  public StoreSettings {
    endpoints = List.copyOf(endpoints);
    if (endpoints.isEmpty()) {
      throw new IllegalArgumentException("rioja.store needs 'endpoints'");
    }
    endpoints.forEach(endpoint -> check(endpoint, credentials.isPresent()));
    if (user.isEmpty() != passwordFile.isEmpty()) {
      throw new IllegalArgumentException(
          "rioja.store needs both 'user' and 'passwordFile', or neither");
    }
  }

  /** For an etcd on loopback that speaks no TLS. */
  public StoreSettings(List<URI> endpoints, String user, String passwordFile) {
    this(endpoints, user, passwordFile, Optional.empty());
  }

  /** Reads one of the {@code endpoints} as it stands in a board's file. */
  public static URI endpoint(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw misspelt(text);
    }
  }

  Optional<SSLContext> tls(URI endpoint) {
    return credentials.filter(any -> isSecure(endpoint)).map(own -> own.context(Purpose.ETCD));
  }

  private static boolean isSecure(URI endpoint) {
    return "https".equals(endpoint.getScheme());
  }

  private static void check(URI endpoint, boolean hasCredentials) {
    if (!String.valueOf(endpoint.getScheme()).matches("https?") || endpoint.getHost() == null) {
      throw misspelt(endpoint.toString());
    }
    if (isSecure(endpoint) && !hasCredentials) {
      throw new IllegalArgumentException(
          "rioja.store: " + endpoint + " needs credentials in rioja.board");
    }
    if (!isSecure(endpoint) && !Tls.isLoopback(endpoint.getHost())) {
      throw new IllegalArgumentException(
          "rioja.store: " + endpoint + " is beyond loopback, so it must be https");
    }
  }

  private static IllegalArgumentException misspelt(String endpoint) {
    return new IllegalArgumentException(
        "rioja.store: write each endpoint as https://host:port, not " + endpoint);
  }

  /** Read for each connection, so that a changed password needs no restart. */
  String password() {
    try {
      return Files.readString(Path.of(passwordFile)).lines().findFirst().orElse("");
    } catch (IOException e) {
      throw new StoreException("cannot read the password file: " + e);
    }
  }
}
