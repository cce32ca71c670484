package rioja.cluster.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;
import rioja.cluster.store.Blob;

/** A token at the one moment when it can be seen. */
public record NewToken(UserName user, String id, String token) {
  private static final int SECRET_BYTES = 32;
  private static final int ID_DIGITS = 12;

  public static NewToken generate(UserName user) {
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    String token = "rioja_" + HexFormat.of().formatHex(secret);
    return new NewToken(user, hash(token).substring(0, ID_DIGITS), token);
  }

  /** A plain digest is enough, since a token is too long to guess. */
  public static String hash(String token) {
    return Blob.digest(token.getBytes(UTF_8));
  }

  /** For text that is logged, in which someone may have put a token where its ID belongs. */
  public static String blankOut(String text) {
    return text.replaceAll("rioja_[0-9a-f]+", "rioja_...");
  }

  @Override
  public String toString() {
    return "token " + id + " of " + user;
  }
}
