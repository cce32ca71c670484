package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.security.Principal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSocket;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.junit.jupiter.api.Test;

class HandshakesTest {
  private static final int CLIENTS = 3;

  private final AtomicInteger computing = new AtomicInteger();
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  @Test
  void othersWaitWhileOneIsComputed() throws Exception {
    Handshakes tls = new Handshakes(withAKeyThatTakesLong());
    Server server = new Server();
    ServerConnector connector = new ServerConnector(server, tls, new HttpConnectionFactory());
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    // With no handler that may block, Jetty does everything on its one selector thread.
    server.setHandler(new ServletContextHandler());
    server.start();
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (int client = 0; client < CLIENTS; client++) {
        clients.submit(() -> greet(connector.getLocalPort()));
      }

      await().until(() -> computing.get() + tls.waiting() == CLIENTS);
      assertThat(computing).hasValue(1);
      released.complete(null);
      await().until(() -> tls.waiting() == 0);
    } finally {
      released.complete(null);
      clients.shutdownNow();
      server.stop();
    }
  }

  private SslContextFactory.Server withAKeyThatTakesLong() throws Exception {
    KeyManager slow =
        new SslContextFactory.X509ExtendedKeyManagerWrapper(null) {
          @Override
          public String chooseEngineServerAlias(
              String type, Principal[] issuers, SSLEngine engine) {
            computing.incrementAndGet();
            released.join();
            return null;
          }
        };
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(new KeyManager[] {slow}, null, null);
    SslContextFactory.Server contexts = new SslContextFactory.Server();
    contexts.setSslContext(context);
    return contexts;
  }

  private static Void greet(int port) throws Exception {
    var sockets = SSLContext.getDefault().getSocketFactory();
    try (var socket = (SSLSocket) sockets.createSocket(InetAddress.getLoopbackAddress(), port)) {
      socket.startHandshake();
      return null;
    }
  }
}
