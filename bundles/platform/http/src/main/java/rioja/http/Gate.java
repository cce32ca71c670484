package rioja.http;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.access.Accounts;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/**
 * Finds out whose a bearer token is. It reads the root token's hash each time, so that can change
 * live.
 */
final class Gate {
  private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
  private static final String SCHEME = "Bearer ";

  private final String rootHashFile;
  private final Supplier<Accounts> accounts;
  private final AtomicBoolean complained = new AtomicBoolean();
  private final Throttle throttle = new Throttle(System::nanoTime);

  Gate(String rootHashFile, Supplier<Accounts> accounts) {
    this.rootHashFile = rootHashFile;
    this.accounts = accounts;
  }

  /** Admits a new request, unless its sender makes too many. */
  Caller receive(HttpServletRequest request) {
    Caller caller;
    try {
      caller = admit(request.getHeader("Authorization"));
    } catch (RefusedException e) {
      receiveStranger(request);
      throw e;
    }
    throttle.admit("token", caller.token());
    return caller;
  }

  /** Those without a valid token are counted apart, and so use up no user's share. */
  void receiveStranger(HttpServletRequest request) {
    throttle.admit("address", request.getRemoteAddr());
  }

  Caller admit(@Nullable String authorization) {
    String token =
        authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
            ? authorization.substring(SCHEME.length()).strip()
            : "";
    if (token.isEmpty()) {
      throw Problem.Kind.UNAUTHORIZED.because("send the token as 'Authorization: Bearer TOKEN'");
    }
    // Comparing hashes tells a caller who measures the time nothing about a token.
    if (NewToken.hash(token).equalsIgnoreCase(rootHash())) {
      return Caller.ROOT;
    }
    return identify(token)
        .orElseThrow(
            () -> Problem.Kind.UNAUTHORIZED.because("the token is unknown, or was revoked"));
  }

  /** The caller may be anyone, and is told nothing of the board. */
  private Optional<Caller> identify(String token) {
    try {
      return accounts.get().identify(token);
    } catch (RefusedException e) {
      throw Problem.Kind.UNAVAILABLE.because("this board cannot check the token just now");
    }
  }

  /** The file's first word, as {@code sha256sum} prints it. */
  private String rootHash() {
    try {
      String text = rootHashFile.isEmpty() ? "" : Files.readString(Path.of(rootHashFile));
      complained.set(false);
      return Pattern.compile("\\p{XDigit}{64}")
          .matcher(text)
          .results()
          .map(found -> found.group())
          .findFirst()
          .orElse("");
    } catch (IOException e) {
      if (!complained.getAndSet(true)) {
        LOG.warn("The root token is not accepted: {}", e.toString());
      }
      return "";
    }
  }
}
