package rioja.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The secret that a region's boards share. It is read each time, so it can change live. */
record Token(BoardName board, String file) {
  /** The value of the authorization header. */
  String bearer() {
    try {
      String token = file.isEmpty() ? "" : Files.readString(Path.of(file)).strip();
      if (token.matches("[!-~]+")) {
        return "Bearer " + token;
      }
      throw missing();
    } catch (IOException unreadable) {
      throw missing();
    }
  }

  void admit(@Nullable String authorization) {
    // The time that this takes depends only on the length of its first argument.
    if (authorization == null
        || !MessageDigest.isEqual(authorization.getBytes(UTF_8), bearer().getBytes(UTF_8))) {
      throw new RefusedException(
          Reason.UNAVAILABLE, board + " has another token; a region's boards must share one");
    }
  }

  private RefusedException missing() {
    return new RefusedException(
        Reason.UNAVAILABLE,
        board + " has no token; check tokenFile in its rioja.transport settings");
  }
}
