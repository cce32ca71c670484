package rioja.platform.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import rioja.platform.BoardName;

/** The one way in which Rioja speaks TLS. */
public final class Tls {
  /**
   * ChaCha20 is first because a board's JVM has no fast AES. etcd 3.4 needs the suites of TLS 1.2.
   */
  public static final List<String> CIPHERS =
      List.of(
          "TLS_CHACHA20_POLY1305_SHA256",
          "TLS_AES_128_GCM_SHA256",
          "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
          "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256");

  /**
   * A resumed session shows no certificate, so this bounds how long a changed trust goes unnoticed.
   */
  private static final int SESSION_SECONDS = 60;

  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");

  private Tls() {}

  /** For a client of the API, which shows no certificate. */
  public static SSLContext towardsBoards(List<X509Certificate> authorities) {
    return context(null, () -> new Trust(authorities, Instant.now()), Purpose.BOARD, peer -> {});
  }

  /** The host name under which a board's certificate names it, wherever it is dialled. */
  public static String hostOf(BoardName board) {
    String hex = HexFormat.of().formatHex(board.text().getBytes(UTF_8));
    return hex.replaceAll(".{1,60}", "x$0.") + "board.invalid";
  }

  /** Whether traffic to a host stays on this machine, and so may go without TLS. */
  public static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  static SSLContext context(
      @Nullable OwnKey own,
      Supplier<Trust> trust,
      Purpose peer,
      Consumer<X509Certificate> witness) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          own == null ? null : new KeyManager[] {own},
          new TrustManager[] {new Judge(trust, peer, witness)},
          null);
      context.getClientSessionContext().setSessionTimeout(SESSION_SECONDS);
      context.getServerSessionContext().setSessionTimeout(SESSION_SECONDS);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java has TLS", e);
    }
  }

  /** To a manager that is not of the extended sort, the JDK adds the check of the host's name. */
  private record Judge(Supplier<Trust> trust, Purpose peer, Consumer<X509Certificate> witness)
      implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      trust.get().verify(List.of(chain), peer);
      witness.accept(chain[0]);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
