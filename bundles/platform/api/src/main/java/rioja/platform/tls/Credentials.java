package rioja.platform.tls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;

/**
 * A directory as {@code rioja pki issue} writes it. Its files are read at each use, so renewing
 * them needs no restart. While they are damaged or do not fit, the last good ones serve.
 */
public final class Credentials {
  public static final String AUTHORITIES = "ca.pem";
  public static final String IDENTITY = "identity.pem";
  public static final String HEARTBEAT_KEY = "heartbeat.key";

  private record Reading(
      List<String> texts, List<X509Certificate> authorities, KeyChain identity) {}

  private final Path directory;
  private final Clock clock;
  private final Map<Purpose, Instant> peersEnds = new ConcurrentHashMap<>();
  private volatile Set<String> revoked = Set.of();
  private Reading good;
  private Optional<String> trouble = Optional.empty();

  /** Throws {@link IllegalArgumentException} if the directory holds no usable credentials. */
  public Credentials(Path directory, Clock clock) {
    this.directory = directory;
    this.clock = clock;
    try {
      good = parse(texts());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(complaint(e), e);
    }
  }

  public static Credentials in(Path directory) {
    return new Credentials(directory, Clock.systemUTC());
  }

  public KeyChain identity() {
    return current().identity();
  }

  /**
   * Judges by the clock while that lies within the holder's own certificate's life. Otherwise the
   * clock is not believed, and the start of that life stands in for it.
   */
  public Trust trust() {
    Reading files = current();
    KeyChain own = files.identity();
    Instant now = clock.instant();
    boolean plausible = !now.isBefore(own.start()) && !now.isAfter(own.end());
    return new Trust(files.authorities(), plausible ? now : own.start(), revoked);
  }

  /** From now on, trusts no certificate with one of these {@linkplain Trust#serial serials}. */
  public void shutOut(Set<String> serials) {
    revoked = Set.copyOf(serials);
  }

  /** For a connection that was made earlier. Unlike {@link #trust}, this reads no file. */
  public boolean shutsOut(X509Certificate certificate) {
    return revoked.contains(Trust.serial(certificate));
  }

  /** TLS that shows the current identity, and takes only peers of one purpose. */
  public SSLContext context(Purpose peer) {
    return Tls.context(
        new OwnKey(this::identity),
        this::trust,
        peer,
        shown -> peersEnds.put(peer, shown.getNotAfter().toInstant()));
  }

  /** When the certificate that such a peer last showed expires. */
  public Optional<Instant> peersEnd(Purpose peer) {
    return Optional.ofNullable(peersEnds.get(peer));
  }

  /** Why the files on disk are not the ones in use. */
  public synchronized Optional<String> trouble() {
    current();
    return trouble;
  }

  /** The secret that the two controllers of a chassis share. */
  public byte[] heartbeatKey() throws IOException {
    return HexFormat.of().parseHex(Files.readString(directory.resolve(HEARTBEAT_KEY)).strip());
  }

  private synchronized Reading current() {
    try {
      List<String> texts = texts();
      Reading next = texts.equals(good.texts()) ? good : parse(texts);
      if (!next.identity().toString().equals(good.identity().toString())) {
        throw new CertificateException("the new certificate is for " + next.identity());
      }
      good = next;
      trouble = Optional.empty();
    } catch (IOException | GeneralSecurityException e) {
      trouble = Optional.of(complaint(e));
    }
    return good;
  }

  private List<String> texts() throws IOException {
    return List.of(
        Files.readString(directory.resolve(AUTHORITIES)),
        Files.readString(directory.resolve(IDENTITY)));
  }

  private static Reading parse(List<String> texts) throws GeneralSecurityException {
    Reading files =
        new Reading(texts, Pem.certificates(texts.get(0)), KeyChain.parse(texts.get(1)));
    new Trust(files.authorities(), files.identity().start())
        .requireIssued(files.identity().chain());
    return files;
  }

  private String complaint(Exception cause) {
    String why = cause instanceof IOException ? "cannot read " : "";
    return "the credentials in " + directory + " are unusable: " + why + cause.getMessage();
  }
}
