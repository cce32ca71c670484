package rioja.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.security.auth.x500.X500Principal;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Pem;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;

/**
 * A site's CA, in a directory. Its state is the one file {@code authority.pem}: the key and its
 * certificate and, during a rotation, the same key certified by the old CA and then the old CA.
 */
public final class Authority {
  public static final String ROOT_TOKEN = "root-token";
  public static final String ROOT_HASH = "root-token.sha256";

  private static final String STATE = "authority.pem";
  private static final String HEARTBEAT_SECRET = "heartbeat.secret";
  private static final Duration LIFE = Duration.ofDays(20 * 365);
  private static final Pattern HOST = Pattern.compile("[A-Za-z0-9:][A-Za-z0-9.:-]{0,252}");

  private interface Work<T> {
    T run() throws IOException, GeneralSecurityException;
  }

  private final Path directory;
  private final Clock clock;

  public Authority(Path directory, Clock clock) {
    this.directory = directory;
    this.clock = clock;
  }

  public static Authority in(Path directory) {
    return new Authority(directory, Clock.systemUTC());
  }

  /** Where commands look for the CA, unless they are told otherwise. */
  public static Path directoryIn(Path home) {
    return home.resolve("pki");
  }

  /** Creates the CA and the root token, and refuses to replace them. */
  public Authority init() {
    if (Files.exists(directory.resolve(STATE))) {
      throw new RefusedException(
          Reason.CONFLICT, directory + " holds a CA already; see 'rioja pki rotate'");
    }
    return attempt(
        () -> {
          writeRootToken();
          write(directory, HEARTBEAT_SECRET, NewToken.generate(UserName.ROOT).token() + "\n");
          return save(newRoot());
        });
  }

  /**
   * Writes credentials with a new key. Over earlier ones, that renews them.
   *
   * @param hosts the names and addresses at which clients reach the holder
   */
  public KeyChain issue(
      Purpose purpose, BoardName name, List<String> hosts, Duration life, Path out) {
    hosts.stream()
        .filter(host -> !HOST.matcher(host).matches())
        .findFirst()
        .ifPresent(
            host -> {
              throw new RefusedException(
                  Reason.BAD_INPUT, "'" + host + "' is neither a host's name nor an address");
            });
    return attempt(
        () -> {
          KeyChain state = load();
          List<String> names = new ArrayList<>(hosts);
          if (purpose == Purpose.BOARD) {
            names.add(Tls.hostOf(name));
            write(out, Credentials.HEARTBEAT_KEY, heartbeatKey(name) + "\n");
            write(out, ROOT_HASH, Files.readString(directory.resolve(ROOT_HASH)));
          }
          KeyPair keys = Certificates.newKeys();
          Instant end = Collections.min(List.of(clock.instant().plus(life), state.end()));
          List<X509Certificate> chain =
              new ArrayList<>(
                  List.of(
                      signer(state).holder(purpose, name.text(), keys.getPublic(), names, end)));
          if (isRotating(state)) {
            chain.add(state.chain().get(1));
          }
          KeyChain issued = new KeyChain(keys.getPrivate(), chain);
          write(out, Credentials.IDENTITY, text(issued));
          write(out, Credentials.AUTHORITIES, text(trusted(state)));
          return issued;
        });
  }

  /** Takes a new key. The old CA vouches for it, so holders can be renewed in any order. */
  public Authority rotate() {
    return attempt(
        () -> {
          KeyChain old = load();
          if (isRotating(old)) {
            throw new RefusedException(
                Reason.CONFLICT,
                "a rotation is under way; renew every holder, and then give --finish");
          }
          KeyChain next = newRoot();
          X509Certificate own = next.certificate();
          X509Certificate vouched =
              signer(old).authority(own.getSubjectX500Principal(), own.getPublicKey(), next.end());
          return save(new KeyChain(next.key(), List.of(own, vouched, old.certificate())));
        });
  }

  /** Stops trusting the old CA. */
  public Authority finishRotation() {
    return attempt(
        () -> {
          KeyChain state = load();
          if (!isRotating(state)) {
            throw new RefusedException(Reason.CONFLICT, "no rotation is under way");
          }
          return save(new KeyChain(state.key(), List.of(state.certificate())));
        });
  }

  public Authority renewRootToken() {
    return attempt(
        () -> {
          load();
          writeRootToken();
          return this;
        });
  }

  /** The file of the certificates that the site trusts. */
  public Path trustFile() {
    return directory.resolve(Credentials.AUTHORITIES);
  }

  /** The file of the first admin's token. */
  public Path rootTokenFile() {
    return directory.resolve(ROOT_TOKEN);
  }

  private void writeRootToken() throws IOException {
    String token = NewToken.generate(UserName.ROOT).token();
    write(directory, ROOT_TOKEN, token + "\n");
    write(directory, ROOT_HASH, NewToken.hash(token) + "\n");
  }

  private KeyChain newRoot() throws GeneralSecurityException, IOException {
    KeyPair keys = Certificates.newKeys();
    X500Principal name = new X500Principal("CN=Site CA " + UUID.randomUUID() + ",O=Rioja");
    Instant now = clock.instant();
    return new KeyChain(
        keys.getPrivate(),
        List.of(
            new Certificates(name, keys, now).authority(name, keys.getPublic(), now.plus(LIFE))));
  }

  private Certificates signer(KeyChain state) {
    X509Certificate own = state.certificate();
    return new Certificates(
        own.getSubjectX500Principal(),
        new KeyPair(own.getPublicKey(), state.key()),
        clock.instant());
  }

  /** One for each chassis, which tells nothing of another's. */
  private String heartbeatKey(BoardName board) throws IOException, GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    byte[] secret = Files.readString(directory.resolve(HEARTBEAT_SECRET)).strip().getBytes(UTF_8);
    mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
    return HexFormat.of().formatHex(mac.doFinal(board.group().getBytes(UTF_8)));
  }

  private static boolean isRotating(KeyChain state) {
    return state.chain().size() > 1;
  }

  private static List<X509Certificate> trusted(KeyChain state) {
    return state.chain().stream()
        .filter(each -> each.getIssuerX500Principal().equals(each.getSubjectX500Principal()))
        .toList();
  }

  private KeyChain load() throws IOException, GeneralSecurityException {
    if (!Files.exists(directory.resolve(STATE))) {
      throw new RefusedException(
          Reason.BAD_INPUT, directory + " holds no CA; make one with 'rioja site init'");
    }
    return KeyChain.parse(Files.readString(directory.resolve(STATE)));
  }

  private Authority save(KeyChain state) throws IOException, GeneralSecurityException {
    write(directory, STATE, text(state));
    write(directory, Credentials.AUTHORITIES, text(trusted(state)));
    return this;
  }

  private static String text(KeyChain identity) throws CertificateException {
    return Pem.of(identity.key()) + text(identity.chain());
  }

  private static String text(List<X509Certificate> certificates) throws CertificateException {
    StringBuilder text = new StringBuilder();
    for (X509Certificate each : certificates) {
      text.append(Pem.of(each));
    }
    return text.toString();
  }

  /** In one step, and for the owner's eyes only. */
  private static void write(Path folder, String file, String text) throws IOException {
    Path draft = Files.createTempFile(Files.createDirectories(folder), ".", ".tmp");
    Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(draft, folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
  }

  private <T> T attempt(Work<T> work) {
    try {
      return work.run();
    } catch (IOException | GeneralSecurityException e) {
      throw new RefusedException(
          Reason.BAD_INPUT, "the CA in " + directory + " cannot do this: " + e);
    }
  }
}
