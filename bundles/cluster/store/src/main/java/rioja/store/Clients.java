package rioja.store;

import io.etcd.jetcd.Client;
import io.etcd.jetcd.ClientBuilder;
import io.etcd.jetcd.api.WatchGrpc;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import rioja.grpc.tls.Http2Tls;
import rioja.platform.tls.Tls;

/** Builds jetcd clients that neither wait nor retry by themselves. */
final class Clients {
  static final Duration CALL_DEADLINE = Duration.ofSeconds(2);

  private Clients() {}

  static Client open(URI endpoint, StoreSettings settings, StoreThreads threads) {
    ClientBuilder builder =
        Client.builder()
            // The gRPC bundle cannot see jetcd's own name resolvers.
            .target("dns:///" + endpoint.getAuthority())
            .loadBalancerPolicy("pick_first")
            .waitForReady(false)
            .retryMaxAttempts(0)
            .connectTimeout(CALL_DEADLINE)
            // A member that is cut off from its peers then refuses at once, and ends its watches.
            .header("hasleader", "true")
            .executorService(threads.client())
            .interceptor(new Deadlines(threads));
    settings.tls(endpoint).ifPresent(tls -> builder.sslContext(Http2Tls.client(tls, Tls.CIPHERS)));
    if (!settings.user().isEmpty()) {
      builder.user(Wire.bytes(settings.user())).password(Wire.bytes(settings.password()));
    }
    return builder.build();
  }

  /** Gives every call but a watch a deadline, and keeps gRPC from starting callback threads. */
  private record Deadlines(StoreThreads threads) implements ClientInterceptor {
    @Override
    public <Q, A> ClientCall<Q, A> interceptCall(
        MethodDescriptor<Q, A> method, CallOptions given, Channel next) {
      CallOptions options = given.withExecutor(threads::finish);
      return next.newCall(
          method,
          WatchGrpc.SERVICE_NAME.equals(method.getServiceName())
              ? options
              : options.withDeadlineAfter(CALL_DEADLINE.toMillis(), TimeUnit.MILLISECONDS));
    }
  }
}
