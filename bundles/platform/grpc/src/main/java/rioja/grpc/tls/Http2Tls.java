package rioja.grpc.tls;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import java.util.List;
import javax.net.ssl.SSLContext;

/**
 * Mutual TLS for gRPC. Netty's own builder would wrap the trust manager, and skip the host's name.
 */
public final class Http2Tls {
  private Http2Tls() {}

  public static SslContext client(SSLContext context, List<String> ciphers) {
    return adapt(context, true, ciphers);
  }

  public static SslContext server(SSLContext context, List<String> ciphers) {
    return adapt(context, false, ciphers);
  }

  private static SslContext adapt(SSLContext context, boolean client, List<String> ciphers) {
    ApplicationProtocolConfig http2 =
        new ApplicationProtocolConfig(
            ApplicationProtocolConfig.Protocol.ALPN,
            ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
            ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
            ApplicationProtocolNames.HTTP_2);
    return new JdkSslContext(
        context,
        client,
        ciphers,
        IdentityCipherSuiteFilter.INSTANCE,
        http2,
        ClientAuth.REQUIRE,
        new String[] {"TLSv1.3", "TLSv1.2"},
        false);
  }
}
