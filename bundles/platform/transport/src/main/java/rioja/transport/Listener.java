package rioja.transport;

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
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Peers;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The gRPC server. It checks a call's headers before it reads the request. */
final class Listener extends HandlerRegistry implements AutoCloseable {
  private static final int MAX_CALLS_PER_CONNECTION = 256;
  private static final long IDLE_MINUTES = 10;

  private final Token token;
  private final Switchboard switchboard;
  private final Threads threads;
  private final Server server;

  Listener(Address at, Token token, Switchboard switchboard, Threads threads) {
    this.token = token;
    this.switchboard = switchboard;
    this.threads = threads;
    server =
        NettyServerBuilder.forAddress(at.resolve())
            .bossEventLoopGroup(threads.network)
            .workerEventLoopGroup(threads.network)
            .channelType(NioServerSocketChannel.class)
            .executor(threads.calls)
            .maxInboundMessageSize(Peers.MAX_MESSAGE_BYTES)
            .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
            .maxConnectionIdle(IDLE_MINUTES, TimeUnit.MINUTES)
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
      BoardName caller = admit(headers);
      return ServerCalls.<byte[], byte[]>asyncUnaryCall(
              (request, reply) -> answer(caller, method, request, reply))
          .startCall(call, headers);
    } catch (RefusedException | IllegalArgumentException e) {
      StatusRuntimeException refusal = Wire.status(e);
      call.close(
          refusal.getStatus(), Objects.requireNonNullElseGet(refusal.getTrailers(), Metadata::new));
      return new ServerCall.Listener<>() {};
    }
  }

  private BoardName admit(Metadata headers) {
    token.admit(headers.get(Wire.TOKEN));
    String callee = headers.get(Wire.CALLEE);
    // An address that was remembered may have passed to another board.
    if (!token.board().text().equals(callee)) {
      throw new RefusedException(
          Reason.UNAVAILABLE, token.board() + " now has the address of " + callee);
    }
    return new BoardName(Objects.requireNonNullElse(headers.get(Wire.CALLER), ""));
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
