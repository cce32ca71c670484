package rioja.networks.component;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.Networks;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Responder;
import rioja.cluster.store.StoreException;
import rioja.fabric.network.OverlaySource;
import rioja.networks.Calls;
import rioja.networks.Order;
import rioja.networks.Surroundings;
import rioja.networks.Works;
import rioja.networks.federation.Delegate;
import rioja.networks.federation.Protocol;

/**
 * One board's threads for logical networks. Whatever may wait for the mutex or for another region
 * has threads of its own, so that nothing else ever does.
 */
public final class NetworkService implements Responder, AutoCloseable {
  private static final Duration PERIOD = Duration.ofMillis(500);
  private static final long FIRST_READ_MILLIS = 1500;
  private static final long SETTLING_MILLIS = 80_000;
  private static final long LONGEST_UNSAVED_MILLIS = 5000;
  private static final int SAVING_RATIO = 20;

  private final Surroundings surroundings;
  private final Works works;
  private final Crew front = new Crew("rioja-networks-desk", 2);
  private final Crew local = new Crew("rioja-networks", 8);
  private final Crew federated = new Crew("rioja-networks-across", 4);
  private final Crew delegated = new Crew("rioja-networks-delegate", 16);
  private final Chore following;
  private final List<Chore> chores;
  private final Desk desk;
  private long saveAtMillis = Long.MIN_VALUE;

  public NetworkService(Surroundings surroundings) {
    this.surroundings = surroundings;
    following = new Chore("rioja-networks-keeper", PERIOD, this::follow);
    works = new Works(surroundings, following::wake);
    desk = new Desk(works, surroundings, front);
    chores =
        List.of(
            following,
            new Chore("rioja-networks-steward", PERIOD, this::tend),
            new Chore("rioja-networks-envoy", PERIOD, works::tendFederation));
  }

  /** etcd is likelier to be right than the local copy, but the fabric cannot wait long for it. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing in it can fail.
  public void start() {
    chores.forEach(Chore::start);
    CompletableFuture<Boolean> waited = new CompletableFuture<>();
    waited
        .completeOnTimeout(true, FIRST_READ_MILLIS, TimeUnit.MILLISECONDS)
        .thenRun(works.keeper()::makeDo);
  }

  public Networks networks() {
    return desk;
  }

  public OverlaySource overlay() {
    return works.keeper();
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    Delegate delegate = works.delegate();
    return List.of(
        new Handler<>(Calls.ORDER, (board, order) -> carryOut(order)),
        new Handler<>(Calls.INSTALL, (board, serials) -> works.keeper().install(serials)),
        on(Calls.LIST, delegated, query -> new Calls.Listing(works.networks(query))),
        on(Calls.CAPACITY, local, nothing -> new Calls.Capacity(works.capacity())),
        on(Calls.SETTLE, federated, this::settle),
        on(Protocol.PROPOSE, delegated, delegate::propose),
        on(Protocol.CONCLUDE, delegated, delegate::conclude),
        Handler.of(Protocol.INQUIRE, delegate::rule),
        Handler.of(Protocol.SURVEY, works::survey));
  }

  @Override
  public void close() {
    Stream.of(front, local, federated, delegated).forEach(Crew::close);
    chores.forEach(Chore::close);
    works.close();
    surroundings.setAlarms(List.of());
    works.keeper().save();
  }

  private CompletableFuture<NetworkState> carryOut(Order order) {
    NetworkState.Tier tier = works.route(order).tier();
    return (tier == NetworkState.Tier.FEDERATION ? federated : local)
        .run(() -> works.carryOut(order, tier));
  }

  private Nothing settle(Nothing nothing) {
    works.settle(SETTLING_MILLIS);
    return nothing;
  }

  private void follow() {
    try {
      works.keeper().refresh();
    } catch (StoreException away) {
      works.keeper().makeDo();
    }
  }

  private void tend() {
    try {
      save();
    } finally {
      works.tendRegion();
    }
  }

  /** The copy is written whole, so under a stream of changes a large one is written less often. */
  private void save() {
    long start = surroundings.nowMillis();
    if (start >= saveAtMillis) {
      works.keeper().save();
      long took = surroundings.nowMillis() - start;
      saveAtMillis = start + Math.min(LONGEST_UNSAVED_MILLIS, SAVING_RATIO * took);
    }
  }

  private static <Q extends Record, A extends Record> Handler<Q, A> on(
      Method<Q, A> method, Crew crew, Function<Q, A> answerer) {
    return new Handler<>(method, (board, request) -> crew.run(() -> answerer.apply(request)));
  }
}
