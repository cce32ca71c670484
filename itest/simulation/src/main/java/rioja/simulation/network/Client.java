package rioja.simulation.network;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Order;
import rioja.networks.Works;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.simulation.Referee;

/** Gives orders as a user does, and remembers what each answer allows a network to be. */
final class Client {
  private static final long FAILOVER_MILLIS = 15_000;
  private static final long RETRY_MILLIS = 300;

  private final World world;

  /** For each name, its possible states. There are two while an outcome is in doubt. */
  private final Map<NetworkName, Set<Optional<NetworkSpec>>> possible = new TreeMap<>();

  private final Set<NetworkName> busy = new HashSet<>();

  Client(World world) {
    this.world = world;
  }

  /** The networks that certainly exist, and for which no order is under way. */
  List<NetworkSpec> accepted() {
    return possible.entrySet().stream()
        .filter(each -> each.getValue().size() == 1 && !busy.contains(each.getKey()))
        .flatMap(each -> each.getValue().iterator().next().stream())
        .toList();
  }

  Set<NetworkName> names() {
    return Set.copyOf(possible.keySet());
  }

  boolean idle() {
    return busy.isEmpty();
  }

  /** Ends any doubt about a network, in a way that the answers must have allowed. */
  void learn(NetworkName name, Optional<NetworkSpec> found) {
    Set<Optional<NetworkSpec>> allowed = statesOf(name);
    Referee.require(
        allowed.contains(found),
        () -> "%s is %s, but the answers allow only %s".formatted(name, found, allowed));
    expect(name, found);
  }

  /** For a change that comes from the site file. */
  void expect(NetworkName name, Optional<NetworkSpec> state) {
    possible.put(name, Set.of(state));
  }

  CompletableFuture<NetworkState> create(NetworkSpec spec, boolean dryRun) {
    return submit(
        world.provinceOf(world.pick(spec.members())),
        Order.create(spec, dryRun),
        Optional.of(spec));
  }

  CompletableFuture<NetworkState> update(NetworkSpec spec, NetworkChange change, boolean dryRun) {
    return submit(
        world.provinceOf(world.pick(spec.members())),
        Order.update(spec.name(), change, dryRun),
        Optional.of(change.applyTo(spec)));
  }

  CompletableFuture<NetworkState> delete(NetworkSpec spec, boolean dryRun) {
    return submit(
        world.provinceOf(world.pick(spec.members())),
        Order.delete(spec.name(), dryRun),
        Optional.empty());
  }

  CompletableFuture<NetworkState> submit(Province at, Order order, Optional<NetworkSpec> outcome) {
    world.note("ORDER", at.name() + " " + order);
    busy.add(order.name());
    CompletableFuture<NetworkState> answer = new CompletableFuture<>();
    attempt(at, order, answer, world.rig().nowMillis() + FAILOVER_MILLIS);
    return answer.whenComplete(
        (state, failure) -> {
          world.note("ANSWER", order.name() + " " + (failure == null ? state.state() : failure));
          busy.remove(order.name());
          if (!order.dryRun()) {
            account(order.name(), outcome, failure);
          }
        });
  }

  private void account(
      NetworkName name, Optional<NetworkSpec> outcome, @Nullable Throwable failure) {
    Set<Optional<NetworkSpec>> states =
        new LinkedHashSet<>(failure == null ? Set.of() : statesOf(name));
    if (!(failure instanceof RefusedException refusal)
        || refusal.reason() == RefusedException.Reason.UNAVAILABLE) {
      states.add(outcome);
    }
    possible.put(name, states);
  }

  private Set<Optional<NetworkSpec>> statesOf(NetworkName name) {
    return possible.getOrDefault(name, Set.of(Optional.empty()));
  }

  /** As the component's desk does, it asks again only where nothing can have been done. */
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the answer.
  private void attempt(
      Province at, Order order, CompletableFuture<NetworkState> answer, long untilMillis) {
    on(
            new BoardName(world.pick(at.controllers()).name().text()),
            works -> works.builderOf(works.route(order)))
        .thenCompose(
            builder ->
                builder
                    .map(
                        board ->
                            on(board, works -> works.carryOut(order, works.route(order).tier())))
                    .orElseGet(Client::misdirected))
        .whenComplete(
            (state, failure) -> {
              Throwable cause =
                  failure instanceof CompletionException ? failure.getCause() : failure;
              if (cause == null) {
                answer.complete(state);
              } else if (isMisdirected(cause) && world.rig().nowMillis() < untilMillis) {
                world.rig().after(RETRY_MILLIS, () -> attempt(at, order, answer, untilMillis));
              } else {
                answer.completeExceptionally(cause);
              }
            });
  }

  private <T> CompletableFuture<T> on(BoardName board, Function<Works, T> work) {
    return world
        .node(board)
        .map(node -> node.strands().start(() -> work.apply(node.works())))
        .orElseGet(Client::misdirected);
  }

  private static boolean isMisdirected(Throwable cause) {
    return cause instanceof RefusedException refusal
        && refusal.reason() == RefusedException.Reason.NOT_PRIMARY;
  }

  private static <T> CompletableFuture<T> misdirected() {
    return CompletableFuture.failedFuture(
        new RefusedException(RefusedException.Reason.NOT_PRIMARY, "no board has the role"));
  }
}
