package rioja.networks.federation;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.networks.Surroundings;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Calls the active CNMS of any region of the federation, this one included. */
public final class Embassy {
  private final Surroundings surroundings;

  /** Where each was last found. */
  private final Map<RegionName, BoardAddress> found = new ConcurrentHashMap<>();

  public Embassy(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** The federation as it stands now. */
  Mission mission() {
    return new Mission(
        surroundings.await(surroundings.federationId()),
        surroundings.await(surroundings.federation()));
  }

  /** The calls for one piece of work. */
  final class Mission {
    private final FederationId id;
    private final FederationState state;

    private Mission(FederationId id, FederationState state) {
      this.id = id;
      this.state = state;
    }

    FederationId id() {
      return id;
    }

    RegionName self() {
      return state.region();
    }

    boolean isMember(RegionName region) {
      return region.equals(self()) || member(region).isPresent();
    }

    boolean isHeard(RegionName region) {
      return region.equals(self())
          || member(region)
              .filter(each -> each.standing() != FederationState.Standing.SILENT)
              .isPresent();
    }

    /** Tries the region's boards in turn, until one has the role. */
    <Q extends Record, A extends Record> CompletableFuture<A> call(
        RegionName region, Method<Q, A> method, Q request, Duration deadline) {
      if (region.equals(self())) {
        return surroundings.call(surroundings.board(), method, request, deadline);
      }
      List<BoardAddress> seats =
          member(region)
              .filter(any -> isHeard(region))
              .map(FederationState.MemberState::seats)
              .orElse(List.of());
      List<BoardAddress> likeliestFirst =
          seats.stream()
              .sorted(Comparator.comparing(seat -> !seat.equals(found.get(region))))
              .toList();
      return call(
          region, likeliestFirst, seat -> surroundings.call(seat, method, request, deadline));
    }

    /** Every call may be repeated, so one that got no answer goes to the next board too. */
    private <A> CompletableFuture<A> call(
        RegionName region,
        List<BoardAddress> seats,
        Function<BoardAddress, CompletableFuture<A>> ask) {
      if (seats.isEmpty()) {
        return CompletableFuture.failedFuture(
            new NoAnswerException("the region %s does not answer".formatted(region)));
      }
      return ask.apply(seats.get(0))
          .thenApply(
              answer -> {
                found.put(region, seats.get(0));
                return answer;
              })
          .exceptionallyCompose(
              failure ->
                  failure.getCause() instanceof RefusedException refusal
                          && refusal.reason() != Reason.NOT_PRIMARY
                      ? CompletableFuture.failedFuture(refusal)
                      : call(region, seats.subList(1, seats.size()), ask));
    }

    private Optional<FederationState.MemberState> member(RegionName region) {
      return state.members().stream().filter(each -> each.region().equals(region)).findFirst();
    }
  }
}
