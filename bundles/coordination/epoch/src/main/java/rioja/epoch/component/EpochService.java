package rioja.epoch.component;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Responder;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.Member;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.ClaimState;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockList;
import rioja.coordination.lock.Locks;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.epoch.Coordinator;
import rioja.epoch.Envelope;
import rioja.epoch.Secretary;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Passes the calls of clients and of other regions to the coordinator's thread. */
public final class EpochService implements Locks, Federation, Responder, AutoCloseable {
  private static final Duration GREETING = Duration.ofSeconds(10);
  private static final Duration INQUIRY = Duration.ofSeconds(2);
  private static final Comparator<ClaimState> LISTING =
      Comparator.comparing(ClaimState::lock)
          .thenComparing(state -> state.fence() == null)
          .thenComparing(state -> -state.forMillis());

  private final ObjectMapper mapper = Json.newMapper();
  private final DistantPeers peers;
  private final Owner owner;

  public EpochService(Services services) {
    peers = services.peers();
    owner = new Owner(services, mapper);
  }

  public void start() {
    owner.start();
  }

  /** Has the thread look again at the providers and the ring builder. */
  public void wake() {
    owner.wake();
  }

  @Override
  public void close() {
    owner.close();
  }

  @Override
  public CompletableFuture<Hold> acquire(Claim claim, Duration timeout) {
    return owner.submit(
        (coordinator, reply) -> coordinator.warden().acquire(claim, timeout, reply));
  }

  @Override
  public CompletableFuture<Hold> renew(ClaimId claim) {
    return owner.ask(coordinator -> coordinator.warden().renew(claim));
  }

  @Override
  public CompletableFuture<Boolean> release(ClaimId claim) {
    return owner.ask(coordinator -> coordinator.warden().release(claim));
  }

  @Override
  public CompletableFuture<LockList> list() {
    return owner.await(this::inquire);
  }

  @Override
  public CompletableFuture<FederationState> state() {
    return owner.ask(coordinator -> coordinator.secretary().state());
  }

  @Override
  public CompletableFuture<Card> card() {
    return owner.ask(coordinator -> coordinator.secretary().card());
  }

  @Override
  public CompletableFuture<Card> expect(Card host) {
    return greet(host)
        .thenCompose(greeted -> owner.ask(coordinator -> coordinator.secretary().expect(host)));
  }

  @Override
  public CompletableFuture<FederationState> admit(Card newcomer) {
    return greet(newcomer).thenCompose(greeted -> amend(secretary -> secretary.admit(newcomer)));
  }

  @Override
  public CompletableFuture<FederationState> remove(RegionName region) {
    return amend(secretary -> secretary.remove(region));
  }

  @Override
  public CompletableFuture<FederationState> goAlone() {
    return amend(
        secretary -> {
          secretary.goAlone();
          return CompletableFuture.completedFuture(null);
        });
  }

  @Override
  public CompletableFuture<FederationState> use(ProviderName provider) {
    return amend(secretary -> secretary.use(provider));
  }

  @Override
  public CompletableFuture<FederationState> setCosts(List<CostLink> links) {
    return amend(secretary -> secretary.setCosts(links));
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        Handler.of(Calls.GREET, nothing -> nothing),
        new Handler<>(Calls.POST, this::deliver),
        new Handler<>(
            Calls.CLAIMS,
            (caller, inquiry) -> owner.ask(coordinator -> claims(coordinator, inquiry))));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The sender needs no outcome.
  private CompletableFuture<Nothing> deliver(BoardName caller, Calls.Parcel parcel) {
    Optional<Envelope> envelope = open(parcel).filter(each -> each.origin().board().equals(caller));
    owner.submit(
        (coordinator, reply) ->
            envelope.ifPresentOrElse(coordinator::receive, coordinator::receiveMalformed));
    return CompletableFuture.completedFuture(new Nothing());
  }

  private Optional<Envelope> open(Calls.Parcel parcel) {
    try {
      return Optional.ofNullable(mapper.treeToValue(parcel.envelope(), Envelope.class));
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    }
  }

  private CompletableFuture<FederationState> amend(
      Function<Secretary, CompletableFuture<Void>> change) {
    return owner
        .await(coordinator -> change.apply(coordinator.secretary()))
        .thenCompose(decided -> state());
  }

  private CompletableFuture<Nothing> greet(Card card) {
    Member other = card.member();
    if (other.seats().isEmpty()) {
      return CompletableFuture.failedFuture(
          new RefusedException(
              Reason.BAD_INPUT, "the card of " + other.region() + " names no board"));
    }
    BoardAddress seat = other.seats().get(0);
    return peers
        .call(seat, Calls.GREET, new Nothing(), GREETING)
        .exceptionally(
            failure -> {
              Throwable cause =
                  failure instanceof CompletionException
                      ? requireNonNull(failure.getCause())
                      : failure;
              throw new RefusedException(
                  Reason.UNAVAILABLE,
                  "cannot call %s on %s: %s. The regions must reach each other's transport, and trust each other's CA"
                      .formatted(other.region(), seat, cause.getMessage()));
            });
  }

  private CompletableFuture<LockList> inquire(Coordinator coordinator) {
    Secretary secretary = coordinator.secretary();
    FederationState state = secretary.state();
    Calls.Inquiry inquiry = new Calls.Inquiry(secretary.federation());
    CompletableFuture<LockList> all = CompletableFuture.completedFuture(own(coordinator));
    for (FederationState.MemberState member : state.members()) {
      if (!member.region().equals(state.region())) {
        LockList silent = new LockList(List.of(), List.of(), List.of(member.region()));
        CompletableFuture<LockList> answer =
            secretary
                .whereIs(member.region())
                .map(
                    seat ->
                        peers
                            .call(seat, Calls.CLAIMS, inquiry, INQUIRY)
                            .exceptionally(failure -> silent))
                .orElseGet(() -> CompletableFuture.completedFuture(silent));
        all =
            all.thenCombine(
                answer,
                (some, more) ->
                    new LockList(
                        concat(some.claims(), more.claims()),
                        concat(some.tokens(), more.tokens()),
                        concat(some.silent(), more.silent())));
      }
    }
    return all.thenApply(
        list ->
            new LockList(
                list.claims().stream().sorted(LISTING).toList(), list.tokens(), list.silent()));
  }

  private static LockList claims(Coordinator coordinator, Calls.Inquiry inquiry) {
    if (!coordinator.secretary().federation().equals(inquiry.federation())) {
      throw new RefusedException(Reason.CONFLICT, "this region is in another federation");
    }
    return own(coordinator);
  }

  private static LockList own(Coordinator coordinator) {
    return new LockList(coordinator.warden().claims(), coordinator.warden().tokens(), List.of());
  }

  private static <T> List<T> concat(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
