package rioja.http;

import java.nio.ByteBuffer;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * TLS that computes one handshake at a time. Each costs milliseconds of CPU before any limit on
 * requests applies, so many at once would crowd out a repair.
 */
final class Handshakes extends SslConnectionFactory {
  private final ReentrantLock turn = new ReentrantLock(true);

  Handshakes(SslContextFactory.Server contexts) {
    super(contexts, "http/1.1");
    // Its customizer would look for host names in a key store, and there is none.
    setEnsureSecureRequestCustomizer(false);
  }

  int waiting() {
    return turn.getQueueLength();
  }

  @Override
  protected SslConnection newSslConnection(Connector connector, EndPoint end, SSLEngine engine) {
    return new SslConnection(
        connector.getByteBufferPool(),
        connector.getExecutor(),
        getSslContextFactory(),
        end,
        engine) {
      @Override
      protected SSLEngineResult unwrap(SSLEngine same, ByteBuffer input, ByteBuffer output)
          throws SSLException {
        SSLEngineResult result = super.unwrap(same, input, output);
        if (result.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_TASK) {
          compute(same);
        }
        return result;
      }
    };
  }

  private void compute(SSLEngine engine) {
    turn.lock();
    try {
      for (Runnable task; (task = engine.getDelegatedTask()) != null; ) {
        task.run();
      }
    } finally {
      turn.unlock();
    }
  }
}
