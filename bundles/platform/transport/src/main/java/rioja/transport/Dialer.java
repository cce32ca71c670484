package rioja.transport;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.Attributes;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import rioja.cluster.peer.Peers;
import rioja.grpc.tls.Http2Tls;
import rioja.platform.BoardName;
import rioja.platform.tls.Tls;

/** The gRPC clients: one connection to each board that was called lately. */
final class Dialer implements AutoCloseable {
  /** How long a call waits in silence before the connection is tested, and then for the test. */
  static final long PING_SECONDS = 10;

  private static final long IDLE_MINUTES = 5;

  /** Boards of two regions may have one name, so a distant one is known by its address too. */
  record Callee(BoardName board, Optional<Address> distant) {}

  private record Line(Directory.Presence at, ManagedChannel channel) {}

  private final SslContext tls;
  private final InetSocketAddress source;
  private final Threads threads;
  private final Map<Callee, Line> lines = new HashMap<>();

  /** Calls leave from the interface on which the board listens. */
  Dialer(SSLContext context, Address listen, Threads threads) {
    tls = Http2Tls.client(context, Tls.CIPHERS);
    source = new Address(listen.host(), 0).resolve();
    this.threads = threads;
  }

  CompletableFuture<byte[]> send(
      Callee callee, Directory.Presence at, String method, byte[] request, Duration deadline) {
    Channel channel = channel(callee, at);
    CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(deadline.toNanos(), NANOSECONDS);
    CompletableFuture<byte[]> answer = new CompletableFuture<>();
    ClientCalls.asyncUnaryCall(
        channel.newCall(Wire.describe(method), options), request, new Receiver(answer));
    return answer;
  }

  @Override
  public synchronized void close() {
    lines.values().forEach(line -> line.channel().shutdownNow());
  }

  /**
   * A channel that has failed is replaced, as gRPC would back off for up to two minutes. So is one
   * to a board that has started again: a power cut closes no connection, so the next call would be
   * lost.
   */
  private synchronized Channel channel(Callee callee, Directory.Presence at) {
    Line line = lines.get(callee);
    if (line != null) {
      if (!line.at().address().equals(at.address())
          || line.channel().getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
        line.channel().shutdownNow();
      } else if (line.at().equals(at)) {
        return line.channel();
      } else {
        // The board may only have lost its lease, so the calls under way may still end well.
        line.channel().shutdown();
      }
    }
    ManagedChannel channel =
        NettyChannelBuilder.forTarget("dns:///" + at.address())
            .sslContext(tls)
            .overrideAuthority(Tls.hostOf(callee.board()))
            .localSocketPicker(
                new NettyChannelBuilder.LocalSocketPicker() {
                  @Override
                  public SocketAddress createSocketAddress(SocketAddress remote, Attributes any) {
                    return source;
                  }
                })
            .proxyDetector(target -> null)
            .eventLoopGroup(threads.network)
            .channelType(NioSocketChannel.class)
            .executor(threads.calls)
            .offloadExecutor(threads.workers)
            .disableRetry()
            .maxInboundMessageSize(Peers.MAX_MESSAGE_BYTES)
            .keepAliveTime(PING_SECONDS, SECONDS)
            .keepAliveTimeout(PING_SECONDS, SECONDS)
            .idleTimeout(IDLE_MINUTES, MINUTES)
            .build();
    lines.put(callee, new Line(at, channel));
    return channel;
  }

  private record Receiver(CompletableFuture<byte[]> answer) implements StreamObserver<byte[]> {
    @Override
    public void onNext(byte[] message) {
      answer.complete(message);
    }

    @Override
    public void onError(Throwable failure) {
      answer.completeExceptionally(failure);
    }

    @Override
    public void onCompleted() {
      answer.completeExceptionally(new IllegalStateException("the call ended with no answer"));
    }
  }
}
