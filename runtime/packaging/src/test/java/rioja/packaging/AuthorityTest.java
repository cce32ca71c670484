package rioja.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

class AuthorityTest {
  private static final Instant TODAY = Instant.parse("2030-01-01T00:00:00Z");
  private static final Duration YEAR = Duration.ofDays(365);

  @TempDir private Path home;
  private Authority site;

  @BeforeEach
  void makeACa() {
    site = authority("pki", TODAY).init();
  }

  @Test
  void aCertificateCountsOnlyForItsPurposeAndItsSite() throws CertificateException {
    Trust trust = at(TODAY, issue(site, Purpose.BOARD, "c0/ctl0")).trust();

    assertThat(trust.verify(chain(issue(site, Purpose.BOARD, "c0/ctl1")), Purpose.BOARD))
        .isEqualTo("c0/ctl1");
    assertThatThrownBy(() -> trust.verify(chain(home.resolve("c0/ctl1")), Purpose.RELEASE))
        .hasMessageContaining("pki issue release");
    Path foreign = issue(authority("other", TODAY).init(), Purpose.RELEASE, "signer");
    assertThatThrownBy(() -> trust.verify(chain(foreign), Purpose.RELEASE))
        .hasMessageContaining("not from this site's CA");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1970-01-01T00:00:00Z", "2030-02-01T00:00:00Z", "2099-01-01T00:00:00Z"})
  void whateverItsClockABoardTakesWhatWasIssuedSinceItsOwnAndNothingThatHadExpired(Instant clock)
      throws CertificateException {
    Path stale = issue(site, Purpose.RELEASE, "stale");
    Path board =
        issue(authority("pki", TODAY.plus(YEAR.multipliedBy(2))), Purpose.BOARD, "c0/ctl0");
    Path later =
        issue(authority("pki", TODAY.plus(YEAR.multipliedBy(3))), Purpose.RELEASE, "later");
    Trust trust = at(clock, board).trust();

    assertThat(trust.verify(chain(later), Purpose.RELEASE)).isEqualTo("later");
    assertThatThrownBy(() -> trust.verify(chain(stale), Purpose.RELEASE))
        .hasMessageContaining("expired");
  }

  @Test
  void aPlausibleClockIsBelieved() {
    Path signer = issue(site, Purpose.RELEASE, "signer");
    Path board = issue(authority("pki", TODAY.plus(YEAR.dividedBy(2))), Purpose.BOARD, "c0/ctl0");

    assertThatThrownBy(
            () ->
                at(TODAY.plus(YEAR).plusSeconds(1), board)
                    .trust()
                    .verify(chain(signer), Purpose.RELEASE))
        .hasMessageContaining("expired");
  }

  @Test
  void duringARotationOldAndNewTrustEachOtherAndAfterItTheOldAreOut() throws Exception {
    Path old = issue(site, Purpose.BOARD, "c0/ctl0");
    site.rotate();
    Path renewed = issue(site, Purpose.BOARD, "c0/ctl1");
    Credentials live = at(TODAY, renewed);

    assertThat(at(TODAY, old).trust().verify(chain(renewed), Purpose.BOARD)).isEqualTo("c0/ctl1");
    assertThat(live.trust().verify(chain(old), Purpose.BOARD)).isEqualTo("c0/ctl0");
    assertThat(live.heartbeatKey())
        .isEqualTo(at(TODAY, old).heartbeatKey())
        .isNotEqualTo(at(TODAY, issue(site, Purpose.BOARD, "c1/ctl0")).heartbeatKey());
    assertThatThrownBy(site::rotate).hasMessageContaining("--finish");

    Files.copy(
        site.finishRotation().trustFile(),
        renewed.resolve(Credentials.AUTHORITIES),
        StandardCopyOption.REPLACE_EXISTING);

    assertThatThrownBy(() -> live.trust().verify(chain(old), Purpose.BOARD))
        .hasMessageContaining("not from");
    assertThat(live.trouble()).isEmpty();
  }

  @Test
  void aRenewalCountsAtOnceUnlessItIsTornOrAnothers() throws IOException {
    Path board = issue(site, Purpose.BOARD, "c0/ctl0");
    Path file = board.resolve(Credentials.IDENTITY);
    Credentials live = at(TODAY, board);
    KeyChain first = live.identity();
    String text = Files.readString(file);
    String anothers =
        Files.readString(issue(site, Purpose.BOARD, "c0/ctl1").resolve(Credentials.IDENTITY));

    for (String wrong : List.of("", text.substring(0, text.length() / 2), anothers)) {
      Files.writeString(file, wrong);
      assertThat(live.identity()).isEqualTo(first);
      assertThat(live.trouble()).isPresent();
    }
    issue(site, Purpose.BOARD, "c0/ctl0");
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));

    assertThat(live.identity()).isNotEqualTo(first);
    assertThat(live.trouble()).isEmpty();
  }

  @Test
  void nothingSecretIsSharedBetweenSitesOrReadableByOthers() throws IOException {
    authority("other", TODAY).init();
    try (Stream<Path> files = Files.list(home.resolve("pki"))) {
      assertThat(files)
          .hasSize(5)
          .allSatisfy(
              file -> {
                assertThat(Files.getPosixFilePermissions(file))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
                assertThat(Files.mismatch(file, home.resolve("other").resolve(file.getFileName())))
                    .isNotNegative();
              });
    }
    assertThatThrownBy(site::init).hasMessageContaining("holds a CA already");
  }

  private Authority authority(String name, Instant now) {
    return new Authority(home.resolve(name), Clock.fixed(now, ZoneOffset.UTC));
  }

  private Path issue(Authority by, Purpose purpose, String name) {
    by.issue(purpose, new BoardName(name), List.of(), YEAR, home.resolve(name));
    return home.resolve(name);
  }

  private static Credentials at(Instant now, Path directory) {
    return new Credentials(directory, Clock.fixed(now, ZoneOffset.UTC));
  }

  private static List<X509Certificate> chain(Path directory) {
    return at(TODAY, directory).identity().chain();
  }
}
