package rioja.client;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import rioja.http.documents.Problem.Kind;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Pem;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;

/** Opens connections to one sort of server. None goes beyond loopback without TLS. */
public final class Https {
  /** For servers on loopback that speak no TLS. */
  public static final Https NONE = new Https(null);

  /** The JDK keeps a connection open only for the factory that made it. */
  private static final Map<String, Https> BY_AUTHORITIES = new ConcurrentHashMap<>();

  private final @Nullable SSLSocketFactory sockets;

  private Https(@Nullable SSLSocketFactory sockets) {
    this.sockets = sockets;
  }

  /** Trusts the boards of the authorities in a PEM text. */
  public static Https toBoards(String authorities) {
    return BY_AUTHORITIES.computeIfAbsent(
        authorities,
        pem -> {
          try {
            return new Https(Tls.towardsBoards(Pem.certificates(pem)).getSocketFactory());
          } catch (GeneralSecurityException e) {
            throw Kind.BAD_INPUT.because("the CA file is not a site's ca.pem: " + e.getMessage());
          }
        });
  }

  public static Https toEtcd(Credentials own) {
    return new Https(own.context(Purpose.ETCD).getSocketFactory());
  }

  public HttpURLConnection open(URI address) throws IOException {
    HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    if (http instanceof HttpsURLConnection secure && sockets != null) {
      secure.setSSLSocketFactory(sockets);
    } else if (!reaches(address)) {
      throw new IOException("there is no TLS for " + address);
    }
    return http;
  }

  boolean reaches(URI address) {
    return address.getScheme().equals("https")
        ? sockets != null
        : Tls.isLoopback(address.getHost());
  }
}
