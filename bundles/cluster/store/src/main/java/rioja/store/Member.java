package rioja.store;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.kv.GetResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.OptionsUtil;
import io.etcd.jetcd.options.WatchOption;
import io.etcd.jetcd.watch.WatchEvent;
import io.etcd.jetcd.watch.WatchResponse;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Write;
import rioja.platform.Subscription;

/**
 * One connection to one member of etcd. Any thread may call it: each call moves to the client
 * thread, and comes back as a plain value or a {@link Failure}.
 */
final class Member {
  /** Part of a prefix. {@code revision} is the store's latest, whichever was asked for. */
  record Page(long revision, List<KeyValue> entries, boolean more) {}

  /** Hears from a watch, on the client thread. */
  interface Observer {
    /** The changes of whole revisions, in order. A deleted key has no creation revision. */
    void changed(List<KeyValue> changes);

    void broken();
  }

  // Only for a client thread that is stuck or has stopped; gRPC's deadline normally comes first.
  private static final long BACKSTOP_SECONDS = 5;

  private final URI endpoint;
  private final StoreThreads threads;
  private final Client client;
  private volatile boolean closed;

  /** Must run on a thread of the store. */
  Member(URI endpoint, StoreSettings settings, StoreThreads threads) {
    this.endpoint = endpoint;
    this.threads = threads;
    this.client = Clients.open(endpoint, settings, threads);
  }

  Optional<KeyValue> get(String key) {
    return call(() -> range(Wire.bytes(key), GetOption.DEFAULT)).entries().stream().findFirst();
  }

  /** Reads a prefix from the key {@code from} on. Revision 0 is the latest. */
  Page page(String prefix, String from, long revision, int limit, boolean keysOnly) {
    return call(
        () ->
            range(
                Wire.bytes(from),
                GetOption.builder()
                    .withRange(OptionsUtil.prefixEndOf(Wire.bytes(prefix)))
                    .withRevision(revision)
                    .withLimit(limit)
                    .withKeysOnly(keysOnly)
                    .build()));
  }

  /** The revision that the writes made, or nothing if a guard did not hold. */
  OptionalLong commit(List<Guard> guards, List<Write> writes) {
    return call(
        () ->
            client
                .getKVClient()
                .txn()
                .If(guards.stream().map(Wire::comparison).toArray(Cmp[]::new))
                .Then(writes.stream().map(Wire::operation).toArray(Op[]::new))
                .commit()
                .thenApply(
                    reply ->
                        reply.isSucceeded()
                            ? OptionalLong.of(reply.getHeader().getRevision())
                            : OptionalLong.empty()));
  }

  LeaseId grant(Duration ttl) {
    return new LeaseId(
        call(() -> client.getLeaseClient().grant(ttl.toSeconds()).thenApply(r -> r.getID())));
  }

  void renew(LeaseId lease) {
    call(() -> client.getLeaseClient().keepAliveOnce(lease.value()));
  }

  /** Watches until the first trouble. jetcd would resume by itself, and could skip a backlog. */
  Subscription watch(String prefix, long from, Observer observer) {
    Watch.Watcher watcher =
        call(() -> CompletableFuture.completedFuture(open(prefix, from, observer)));
    return () -> threads.finish(watcher::close);
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
    threads.finish(client::close);
  }

  private Watch.Watcher open(String prefix, long from, Observer observer) {
    return client
        .getWatchClient()
        .watch(
            Wire.bytes(prefix),
            WatchOption.builder().isPrefix(true).withRevision(from).build(),
            Watch.listener(
                reply -> observer.changed(changes(reply)),
                error -> observer.broken(),
                observer::broken));
  }

  private static List<KeyValue> changes(WatchResponse reply) {
    return reply.getEvents().stream().map(WatchEvent::getKeyValue).map(Wire::entry).toList();
  }

  /** As a transaction, because jetcd logs every plain read that fails. */
  private CompletableFuture<Page> range(ByteSequence key, GetOption option) {
    return client
        .getKVClient()
        .txn()
        .Then(Op.get(key, option))
        .commit()
        .thenApply(
            reply -> {
              GetResponse found = reply.getGetResponses().get(0);
              List<KeyValue> entries = found.getKvs().stream().map(Wire::entry).toList();
              return new Page(reply.getHeader().getRevision(), entries, found.isMore());
            });
  }

  private <T> T call(Supplier<CompletableFuture<T>> request) {
    try {
      return once(request);
    } catch (Failure failure) {
      if (failure.is(Failure.Kind.TOKEN_EXPIRED)) {
        // etcd did nothing, and jetcd has dropped the token.
        return once(request);
      }
      throw failure;
    }
  }

  private <T> T once(Supplier<CompletableFuture<T>> request) {
    try {
      return CompletableFuture.completedFuture(request)
          .thenComposeAsync(this::start, threads.client())
          .exceptionallyAsync(
              error -> {
                throw Wire.failure(endpoint.toString(), error);
              },
              threads::finish)
          .get(BACKSTOP_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Failure failure ? failure : silent();
    } catch (TimeoutException | RejectedExecutionException e) {
      throw silent();
    } catch (InterruptedException e) {
      throw Failure.interrupted();
    }
  }

  /** A closed jetcd client would quietly build new parts, which nothing would ever close. */
  private <T> CompletableFuture<T> start(Supplier<CompletableFuture<T>> request) {
    if (closed) {
      throw new IllegalStateException("the connection was closed");
    }
    return request.get();
  }

  private Failure silent() {
    return new Failure(Failure.Kind.LINK, endpoint + ": no answer in time");
  }
}
