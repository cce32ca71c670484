package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/** Checks bearer tokens. It reads the token file each time, so a new token needs no restart. */
final class Gate {
  private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
  private static final String SCHEME = "Bearer ";

  private final String tokenFile;
  private final AtomicBoolean complained = new AtomicBoolean();

  Gate(String tokenFile) {
    this.tokenFile = tokenFile;
  }

  void admit(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw Problem.Kind.UNAUTHORIZED.because("send the token as 'Authorization: Bearer TOKEN'");
    }
    byte[] given = authorization.substring(SCHEME.length()).strip().getBytes(UTF_8);
    // The time that this takes depends only on the length of its first argument.
    if (!MessageDigest.isEqual(given, token().getBytes(UTF_8))) {
      throw Problem.Kind.UNAUTHORIZED.because("the token is not the one in the board's token file");
    }
  }

  private String token() {
    if (tokenFile.isEmpty()) {
      throw shut("tokenFile is not set");
    }
    try {
      String token = Files.readString(Path.of(tokenFile)).strip();
      if (token.isEmpty()) {
        throw shut(tokenFile + " is empty");
      }
      complained.set(false);
      return token;
    } catch (IOException e) {
      throw shut(e.toString());
    }
  }

  /** Only the log gets the cause, as the caller may be anyone. */
  private ProblemException shut(String cause) {
    if (!complained.getAndSet(true)) {
      LOG.warn("The API admits nobody: {}", cause);
    }
    return Problem.Kind.UNAVAILABLE.because(
        "this board has no token and admits nobody; check tokenFile in its rioja.http settings");
  }
}
