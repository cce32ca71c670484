package rioja.store;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import rioja.cluster.store.StoreException;

/**
 * Where etcd is, and who this board is to it.
 *
 * @param user empty if etcd asks for none, and {@code passwordFile} likewise
 */
public record StoreSettings(List<URI> endpoints, String user, String passwordFile) {
  public StoreSettings {
    endpoints = List.copyOf(endpoints);
    if (endpoints.isEmpty()) {
      throw new IllegalArgumentException("rioja.store needs 'endpoints'");
    }
    for (URI endpoint : endpoints) {
      // jetcd ignores the scheme, and would send an https endpoint's traffic in the clear.
      if (!"http".equals(endpoint.getScheme()) || endpoint.getHost() == null) {
        throw misspelt(endpoint.toString());
      }
    }
    if (user.isEmpty() != passwordFile.isEmpty()) {
      throw new IllegalArgumentException(
          "rioja.store needs both 'user' and 'passwordFile', or neither");
    }
  }

  /** Reads one of the {@code endpoints} as it stands in a board's file. */
  public static URI endpoint(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw misspelt(text);
    }
  }

  private static IllegalArgumentException misspelt(String endpoint) {
    return new IllegalArgumentException(
        "rioja.store: write each endpoint as http://host:port, not " + endpoint);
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
