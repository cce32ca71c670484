package rioja.client;

import org.jspecify.annotations.Nullable;
import rioja.http.documents.Problem.Kind;

/**
 * What gets a client into a region.
 *
 * @param ca the site's authorities, as PEM; null for boards on loopback that speak no TLS
 */
public record Login(String token, @Nullable String ca) {
  public Login {
    if (!token.matches("[!-~]+")) {
      throw Kind.BAD_INPUT.because("a token is one word of printable ASCII");
    }
  }

  public Https https() {
    return ca == null ? Https.NONE : Https.toBoards(ca);
  }

  @Override
  public String toString() {
    return "Login";
  }
}
