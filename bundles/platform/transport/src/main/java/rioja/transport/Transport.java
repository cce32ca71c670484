package rioja.transport;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.store.Store;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.Subscription;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Tls;

/** Calls between boards. It outlasts the store and the responders, which may come and go. */
@Component(
    immediate = true,
    service = {Peers.class, DistantPeers.class},
    configurationPid = "rioja.transport")
@Designate(ocd = Transport.Config.class)
public final class Transport implements Peers, DistantPeers, AutoCloseable {
  /** The most calls that a board has under way. */
  static final int MAX_PENDING = 2048;

  @ObjectClassDefinition(name = "Rioja transport")
  @interface Config {
    @AttributeDefinition(required = false, description = "The host:port to bind; 0 is any port.")
    String listen() default "127.0.0.1:0";

    @AttributeDefinition(required = false, description = "The host:port that others dial.")
    String address() default "";
  }

  private final BoardName self;
  private final Threads threads = new Threads();
  private final Switchboard switchboard;
  private final Optional<Exchange> exchange;
  private final Map<Store, Subscription> sessions = new ConcurrentHashMap<>();
  private final Set<CompletableFuture<?>> pending = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  @Activate
  public Transport(@Reference Board board, Config config) {
    this(board.name(), board.credentials(), config.listen(), config.address());
  }

  /**
   * Starts to listen. A board without credentials does not, and can call only itself.
   *
   * @param address empty if others dial what this board listens on
   */
  public Transport(
      BoardName board, Optional<Credentials> credentials, String listen, String address) {
    self = board;
    switchboard = new Switchboard(board, threads.workers);
    try {
      Address bound = Address.parse(listen);
      if (credentials.isEmpty() && !Tls.isLoopback(bound.host())) {
        throw new IllegalArgumentException(
            "rioja.transport: to listen on " + listen + ", set credentials in rioja.board");
      }
      exchange =
          CompletableFuture.supplyAsync(
                  () ->
                      credentials.map(
                          own -> Exchange.open(board, own, bound, address, switchboard, threads)),
                  threads.workers)
              .join();
    } catch (IllegalArgumentException | CompletionException e) {
      threads.close();
      throw new IllegalArgumentException(Wire.cause(e).getMessage(), e);
    }
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
  public void bindStore(Store store) {
    exchange.ifPresent(open -> sessions.put(store, open.directory().use(store)));
  }

  public void unbindStore(Store store) {
    Optional.ofNullable(sessions.remove(store)).ifPresent(Subscription::close);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
  public void bindResponder(Responder responder) {
    switchboard.add(responder);
  }

  public void unbindResponder(Responder responder) {
    switchboard.remove(responder);
  }

  @Override
  public Optional<BoardAddress> addressOf(BoardName board) {
    return exchange
        .flatMap(open -> open.directory().find(board))
        .map(found -> new BoardAddress(board, found.address().toString()));
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    return call(
        board,
        method,
        request,
        deadline,
        json ->
            board.equals(self)
                ? switchboard.answer(self, method.name(), json)
                : connected().send(board, method.name(), json, deadline));
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardAddress distant, Method<Q, A> method, Q request, Duration deadline) {
    return call(
        distant.board(),
        method,
        request,
        deadline,
        json -> connected().send(distant, method.name(), json, deadline));
  }

  // Either outcome goes to the result, which is told from others by identity.
  @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
  private <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board,
      Method<Q, A> method,
      Q request,
      Duration deadline,
      Function<byte[], CompletableFuture<byte[]>> carrier) {
    CompletableFuture<A> result = new CompletableFuture<>();
    pending.add(result);
    if (closed.get() || pending.size() > MAX_PENDING) {
      pending.remove(result);
      String why =
          closed.get() ? "is stopping" : "has " + MAX_PENDING + " calls under way; try later";
      return CompletableFuture.failedFuture(
          new RefusedException(Reason.UNAVAILABLE, "the transport of " + self + " " + why));
    }
    Future<?> timer =
        threads.calls.schedule(
            () ->
                result.completeExceptionally(
                    new NoAnswerException(board + " did not answer in time")),
            deadline.toNanos(),
            TimeUnit.NANOSECONDS);
    CompletableFuture.completedFuture(request)
        .thenComposeAsync(message -> carrier.apply(encode(method, message)), threads.calls)
        .thenApplyAsync(json -> Wire.decode(json, method.answer()), threads.calls)
        .handle(
            (answer, failure) -> {
              timer.cancel(false);
              pending.remove(result);
              return failure == null
                  ? result.complete(answer)
                  : result.completeExceptionally(explain(board, Wire.cause(failure)));
            });
    result.handle((answer, failure) -> pending.remove(result));
    return result;
  }

  @Deactivate
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    sessions.keySet().forEach(this::unbindStore);
    pending.forEach(
        call -> call.completeExceptionally(new NoAnswerException("the transport has stopped")));
    CompletableFuture.runAsync(() -> exchange.ifPresent(Exchange::close), threads.calls).join();
    threads.close();
  }

  private static byte[] encode(Method<?, ?> method, Record request) {
    try {
      return Wire.encode(request);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(Reason.BAD_INPUT, method + ": " + e.getMessage());
    }
  }

  private Exchange connected() {
    return exchange.orElseThrow(
        () ->
            new RefusedException(
                Reason.UNAVAILABLE, self + " has no credentials, so it can call no other board"));
  }

  private static RuntimeException explain(BoardName board, Throwable failure) {
    return failure instanceof RefusedException refusal
        ? new RefusedException(refusal.reason(), String.valueOf(refusal.getMessage()))
        : Wire.failure(board, failure);
  }
}
