package rioja.networks.component;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.Networks;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Calls;
import rioja.networks.Order;
import rioja.networks.Surroundings;
import rioja.networks.Works;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Takes this board's requests, and passes each to the board whose work it is. */
final class Desk implements Networks {
  private static final Duration DEADLINE = Duration.ofSeconds(90);
  private static final long FAILOVER_MILLIS = 15_000;
  private static final long RETRY_MILLIS = 100;

  private final Works works;
  private final Surroundings surroundings;
  private final Crew crew;

  Desk(Works works, Surroundings surroundings, Crew crew) {
    this.works = works;
    this.surroundings = surroundings;
    this.crew = crew;
  }

  @Override
  public CompletableFuture<NetworkState> create(NetworkSpec spec, boolean dryRun) {
    return submit(Order.create(spec, dryRun));
  }

  @Override
  public CompletableFuture<NetworkState> update(
      NetworkName name, NetworkChange change, boolean dryRun) {
    return submit(Order.update(name, change, dryRun));
  }

  @Override
  public CompletableFuture<NetworkState> delete(NetworkName name, boolean dryRun) {
    return submit(Order.delete(name, dryRun));
  }

  @Override
  public CompletableFuture<List<NetworkState>> list() {
    return query(new Calls.Query(null));
  }

  @Override
  public CompletableFuture<NetworkState> show(NetworkName name) {
    return query(new Calls.Query(name)).thenApply(found -> found.get(0));
  }

  @Override
  public CompletableFuture<List<LinkCapacity>> capacity() {
    return ask(works::steward, Calls.CAPACITY, new Nothing()).thenApply(Calls.Capacity::links);
  }

  @Override
  public CompletableFuture<Void> settle() {
    return ask(works::steward, Calls.SETTLE, new Nothing()).thenApply(any -> null);
  }

  private CompletableFuture<NetworkState> submit(Order order) {
    return ask(() -> works.builderOf(works.route(order)), Calls.ORDER, order);
  }

  /** The CNMS knows more, but any board can read the records. */
  private CompletableFuture<List<NetworkState>> query(Calls.Query query) {
    return surroundings
        .call(
            surroundings.cnms().orElse(surroundings.board()),
            Calls.LIST,
            query,
            Duration.ofSeconds(10))
        .thenApply(Calls.Listing::networks)
        .exceptionallyCompose(failure -> crew.run(() -> works.networks(query)));
  }

  private <Q extends Record, A extends Record> CompletableFuture<A> ask(
      Supplier<Optional<BoardName>> builder, Method<Q, A> method, Q request) {
    return ask(builder, method, request, surroundings.nowMillis() + FAILOVER_MILLIS);
  }

  /** Waits out a change of roles, but asks again only where nothing can have been done. */
  private <Q extends Record, A extends Record> CompletableFuture<A> ask(
      Supplier<Optional<BoardName>> builder, Method<Q, A> method, Q request, long untilMillis) {
    return crew.run(
            () ->
                builder
                    .get()
                    .orElseThrow(
                        () ->
                            new RefusedException(
                                Reason.NOT_PRIMARY, "no board has the role for this")))
        .thenCompose(board -> surroundings.call(board, method, request, DEADLINE))
        .exceptionallyCompose(
            failure -> {
              Throwable cause =
                  failure instanceof CompletionException
                      ? requireNonNull(failure.getCause())
                      : failure;
              boolean misdirected =
                  cause instanceof RefusedException refusal
                      && refusal.reason() == Reason.NOT_PRIMARY;
              if (misdirected && surroundings.nowMillis() < untilMillis) {
                return new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, RETRY_MILLIS, TimeUnit.MILLISECONDS)
                    .thenCompose(any -> ask(builder, method, request, untilMillis));
              }
              return CompletableFuture.failedFuture(explain(cause, misdirected));
            });
  }

  private static Throwable explain(Throwable cause, boolean misdirected) {
    if (misdirected) {
      return new RefusedException(
          Reason.UNAVAILABLE, "no manager can do this just now: " + cause.getMessage());
    }
    return cause instanceof NoAnswerException
        ? new RefusedException(
            Reason.UNAVAILABLE,
            "the manager fell silent; a change is made whole or not at all, so look again ("
                + cause.getMessage()
                + ")")
        : cause;
  }
}
