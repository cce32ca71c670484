package rioja.gridmanager.component;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.RegionManager;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Store;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Device;
import rioja.grid.core.AgentJar;
import rioja.grid.jobs.AgentInfo;
import rioja.gridmanager.Hops;
import rioja.gridmanager.Surroundings;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Credentials;

/**
 * The board's services. What it must ask other threads for is kept a moment, so that nothing waits.
 */
final class BoardSurroundings implements Surroundings {
  private static final long FRESH_MILLIS = 2000;

  /** Those without which nothing works. */
  record Required(
      Board board,
      Store store,
      SiteRegistry sites,
      RegionManager region,
      Journal journal,
      Peers peers,
      DistantPeers distant) {}

  /** The last answer to a question that is asked again now and then. */
  private final class Recent<T> {
    private final Supplier<CompletableFuture<T>> question;
    private volatile Optional<T> answer = Optional.empty();
    private long askAtMillis = Long.MIN_VALUE;

    Recent(Supplier<CompletableFuture<T>> question) {
      this.question = question;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The last answer serves until there is another.
    Optional<T> get() {
      if (nowMillis() >= askAtMillis) {
        askAtMillis = nowMillis() + FRESH_MILLIS;
        waking(question.get().thenAccept(value -> answer = Optional.of(value)));
      }
      return answer;
    }
  }

  final AtomicReference<@Nullable Federation> federation = new AtomicReference<>();

  private final Required services;
  private final Runnable wake;
  private final Recent<List<ChassisView>> views;
  private final Recent<FederationState> state = new Recent<>(() -> ask(Federation::state));
  private final Recent<Card> card = new Recent<>(() -> ask(Federation::card));

  /** The index of the seat at which each region is sought next. */
  private final Map<RegionName, Integer> seats = new ConcurrentHashMap<>();

  BoardSurroundings(Required services, Runnable wake) {
    this.services = services;
    this.wake = wake;
    views = new Recent<>(services.region()::views);
  }

  @Override
  public Store store() {
    return services.store();
  }

  @Override
  public long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  @Override
  public long time() {
    return System.currentTimeMillis();
  }

  @Override
  public AgentInfo verify(byte[] jar) {
    Credentials credentials =
        services
            .board()
            .credentials()
            .orElseThrow(
                () ->
                    new RefusedException(
                        Reason.CONFLICT, "this board has no credentials, and so trusts no agent"));
    return AgentJar.verify(jar, credentials.trust());
  }

  @Override
  public Optional<Map<DeviceName, Integer>> hopsFrom(DeviceName endpoint) {
    return views.get().map(known -> Hops.from(endpoint, known));
  }

  @Override
  public boolean siteHas(DeviceName endpoint) {
    return services
        .sites()
        .current()
        .flatMap(applied -> applied.site().find(endpoint.chassis()))
        .stream()
        .flatMap(chassis -> Device.endpoints(chassis.possibleDevices()))
        .anyMatch(each -> each.name().equals(endpoint));
  }

  @Override
  public List<RegionName> neighbours() {
    return members()
        .filter(each -> each.standing() != FederationState.Standing.SILENT)
        .map(FederationState.MemberState::region)
        .toList();
  }

  @Override
  public Optional<FederationId> federation() {
    return card.get().map(Card::federation);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    return waking(services.peers().call(board, method, request, deadline));
  }

  /** After a failure the next call goes to the region's next board. */
  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      RegionName region, Method<Q, A> method, Q request, Duration deadline) {
    List<BoardAddress> boards =
        members()
            .filter(each -> each.region().equals(region))
            .flatMap(each -> each.seats().stream())
            .toList();
    if (boards.isEmpty()) {
      return CompletableFuture.failedFuture(
          new NoAnswerException(region + " has no known address"));
    }
    int seat = seats.getOrDefault(region, 0);
    return waking(
        services
            .distant()
            .call(boards.get(seat % boards.size()), method, request, deadline)
            .whenComplete(
                (answer, failure) ->
                    seats.put(region, (failure == null ? seat : seat + 1) % boards.size())));
  }

  @Override
  public void record(String kind, String subject, String message) {
    services.journal().record(kind, subject, message);
  }

  private Stream<FederationState.MemberState> members() {
    return state.get().stream()
        .flatMap(
            known ->
                known.members().stream().filter(each -> !each.region().equals(known.region())));
  }

  private <T> CompletableFuture<T> ask(Function<Federation, CompletableFuture<T>> question) {
    return Optional.ofNullable(federation.get()).map(question).orElseGet(CompletableFuture::new);
  }

  /** Dependents run latest first, so the wake-up comes after those that the caller adds. */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // The caller reads the outcome from the future itself.
  private <T> CompletableFuture<T> waking(CompletableFuture<T> future) {
    future.whenComplete((answer, failure) -> wake.run());
    return future;
  }
}
