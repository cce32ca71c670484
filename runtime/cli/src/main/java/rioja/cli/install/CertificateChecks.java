package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/**
 * The doctor's checks of a board's credentials, and of the clock against them.
 *
 * @param data the board's data directory, whose owner runs it
 */
record CertificateChecks(Instant now, Path data) {
  private static final Duration WARNING = Duration.ofDays(30);
  private static final String CHECK = "certificates";

  /** Adds its findings, and gives the credentials if they can be used. */
  Optional<Credentials> examine(Optional<String> named, String board, List<Finding> findings)
      throws IOException {
    if (named.isEmpty()) {
      findings.add(
          Finding.bad(
              CHECK,
              "there are none, so the board stays on loopback and takes no release",
              issue("board", "a folder that rioja.board.credentials names")));
      return Optional.empty();
    }
    Path folder = Path.of(named.get());
    try {
      Credentials own = Credentials.in(folder);
      findings.add(certificate(own.identity(), board, folder));
      rights(folder).ifPresent(findings::add);
      rights(folder.resolve("etcd")).ifPresent(findings::add);
      etcdsOwn(folder.resolve("etcd")).ifPresent(findings::add);
      findings.add(clock(own.identity()));
      return Optional.of(own);
    } catch (IllegalArgumentException e) {
      findings.add(Finding.bad(CHECK, String.valueOf(e.getMessage()), issue("board", folder)));
      return Optional.empty();
    }
  }

  private Finding certificate(KeyChain own, String board, Path folder) {
    if (!own.certificate().getSubjectX500Principal().equals(Trust.subject(Purpose.BOARD, board))) {
      return Finding.bad(
          CHECK, "they are not for " + board + " but " + own, issue("board", folder));
    }
    return expiry("they", own, issue("board", folder));
  }

  private Optional<Finding> rights(Path folder) throws IOException {
    Path key = folder.resolve(Credentials.IDENTITY);
    if (!Files.exists(key)) {
      return Optional.empty();
    }
    Rights rights = Rights.to(key, data);
    String remedy = "give it to " + rights.board().owner() + " with chown, and the mode 600";
    return rights.include("r")
        ? Optional.empty()
        : Optional.of(
            Finding.bad(CHECK, key + " is " + rights + ", so the board cannot read it", remedy));
  }

  private Optional<Finding> etcdsOwn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          expiry("etcd's", Credentials.in(folder).identity(), issue("etcd", folder)));
    } catch (IllegalArgumentException e) {
      return Optional.of(Finding.bad(CHECK, String.valueOf(e.getMessage()), issue("etcd", folder)));
    }
  }

  private Finding expiry(String whose, KeyChain chain, String remedy) {
    String found =
        whose + (now.isAfter(chain.end()) ? " expired at " : " expire at ") + chain.end();
    return now.plus(WARNING).isAfter(chain.end())
        ? Finding.bad(CHECK, found, "unless the clock is ahead, " + remedy)
        : Finding.good(CHECK, found);
  }

  private Finding clock(KeyChain own) {
    String found = "it is " + now.truncatedTo(ChronoUnit.SECONDS);
    return now.isBefore(own.start())
        ? Finding.bad(
            "clock",
            found + ", before the board's certificate was issued",
            "set the time, and turn on NTP with 'timedatectl set-ntp true'")
        : Finding.good("clock", found);
  }

  private static String issue(String purpose, Object folder) {
    return "issue new ones with 'rioja pki issue %s', and copy them to %s"
        .formatted(purpose, folder);
  }
}
