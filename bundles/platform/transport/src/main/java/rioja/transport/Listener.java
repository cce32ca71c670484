package rioja.transport;

import io.grpc.Grpc;
import io.grpc.HandlerRegistry;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Peers;
import rioja.grpc.tls.Http2Tls;
import rioja.platform.BoardName;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;
import rioja.platform.tls.Trust;

/** The gRPC server. Only a board of the site gets past its handshake. */
final class Listener extends HandlerRegistry implements AutoCloseable {
  private static final int MAX_CALLS_PER_CONNECTION = 256;
  private static final long IDLE_MINUTES = 10;

  private final Predicate<X509Certificate> revoked;
  private final Switchboard switchboard;
  private final Threads threads;
  private final Server server;

  Listener(
      Address at,
      SSLContext context,
      Predicate<X509Certificate> revoked,
      Switchboard switchboard,
      Threads threads) {
    this.revoked = revoked;

    this.switchboard = switchboard;
    this.threads = threads;
    server =
        NettyServerBuilder.forAddress(at.resolve())
            .sslContext(Http2Tls.server(context, Tls.CIPHERS))
            .bossEventLoopGroup(threads.network)
            .workerEventLoopGroup(threads.network)
            .channelType(NioServerSocketChannel.class)
            .executor(threads.calls)
            .maxInboundMessageSize(Peers.MAX_MESSAGE_BYTES)
            .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
            .maxConnectionIdle(IDLE_MINUTES, TimeUnit.MINUTES)
            // But for its revocation, a certificate is judged only when a connection is made.
            .maxConnectionAge(IDLE_MINUTES, TimeUnit.MINUTES)
            .maxConnectionAgeGrace(IDLE_MINUTES, TimeUnit.MINUTES)
            .permitKeepAliveTime(Dialer.PING_SECONDS / 2, TimeUnit.SECONDS)
            .fallbackHandlerRegistry(this)
            .build();
    try {
      server.start();
    } catch (IOException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IllegalArgumentException("cannot listen on " + at + " (" + cause + ")", e);
    }
  }

  int port() {
    return server.getPort();
  }

  @Override
  public @Nullable ServerMethodDefinition<?, ?> lookupMethod(
      String fullName, @Nullable String authority) {
    return Wire.method(fullName)
        .map(
            method ->
                ServerMethodDefinition.create(
                    Wire.describe(method), (call, headers) -> accept(method, call, headers)))
        .orElse(null);
  }

  @Override
  public void close() {
    server.shutdownNow();
  }

  private ServerCall.Listener<byte[]> accept(
      String method, ServerCall<byte[], byte[]> call, Metadata headers) {
    try {
      BoardName caller = caller(call);
      return ServerCalls.<byte[], byte[]>asyncUnaryCall(
              (request, reply) -> answer(caller, method, request, reply))
          .startCall(call, headers);
    } catch (SSLException | CertificateException e) {
      StatusRuntimeException refusal = Wire.status(e);
      call.close(
          refusal.getStatus(), Objects.requireNonNullElseGet(refusal.getTrailers(), Metadata::new));
      return new ServerCall.Listener<>() {};
    }
  }

  private BoardName caller(ServerCall<?, ?> call) throws SSLException, CertificateException {
    Certificate shown =
        Objects.requireNonNull(call.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION))
            .getPeerCertificates()[0];
    if (revoked.test((X509Certificate) shown)) {
      throw new CertificateException("the caller's certificate is revoked");
    }
    return new BoardName(Trust.holder((X509Certificate) shown, Purpose.BOARD));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the reply.
  private void answer(
      BoardName caller, String method, byte[] request, StreamObserver<byte[]> reply) {
    // With a handler for it, an answer to a caller that has given up is dropped quietly.
    ((ServerCallStreamObserver<byte[]>) reply).setOnCancelHandler(() -> {});
    switchboard
        .answer(caller, method, request)
        .whenCompleteAsync(
            (answer, failure) -> {
              if (failure == null) {
                reply.onNext(answer);
                reply.onCompleted();
              } else {
                reply.onError(Wire.status(failure));
              }
            },
            threads.calls);
  }
}
