package rioja.networks.federation;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.fabric.network.NetworkName;
import rioja.networks.Offices;
import rioja.networks.Surroundings;
import rioja.networks.book.Head;
import rioja.networks.book.Shelf;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Ends a prepared change: stores and delivers its decision, or undoes it. It also ends those that a
 * coordinator left open.
 */
final class SecondPhase {
  private static final Duration CONCLUDING = Duration.ofSeconds(30);
  private static final Duration ASKING = Duration.ofSeconds(3);
  private static final long PATIENCE_MILLIS = 20_000;
  private static final long RETRY_MILLIS = 200;

  private final Surroundings surroundings;
  private final Shelf shelf;
  private final Offices offices;
  private final Registry registry;
  private final Embassy embassy;

  /** The term in which no decision was left to deliver, unless one has been made since. */
  private volatile long clearTerm = -1;

  SecondPhase(
      Surroundings surroundings, Shelf shelf, Offices offices, Registry registry, Embassy embassy) {
    this.surroundings = surroundings;
    this.shelf = shelf;
    this.offices = offices;
    this.registry = registry;
    this.embassy = embassy;
  }

  /** The chores pass over a decision stored here, so {@link #deliverPatiently} must follow. */
  void decideOrDoubt(Registry.Decision decision) {
    registry.delivering().add(decision.fence());
    try {
      registry.decide(decision);
    } catch (RefusedException doubt) {
      leaveToChores(decision);
      // The order must not be passed on to another board, since it may have been made.
      throw new RefusedException(Reason.UNAVAILABLE, String.valueOf(doubt.getMessage()));
    }
  }

  /** Only saves time: a region that does not hear this asks by itself. */
  void undo(NetworkName name, Fence fence, Set<RegionName> asked) {
    if (!asked.isEmpty()) {
      conclude(name, fence, false, asked);
    }
  }

  /** Waits only for the regions that have promised. The others are left to the chores. */
  void deliverPatiently(Registry.Decision decision, Set<RegionName> promised) {
    long deadline = surroundings.nowMillis() + PATIENCE_MILLIS;
    try {
      Set<RegionName> left = conclude(decision.name(), decision.fence(), true, decision.regions());
      while (!Collections.disjoint(left, promised) && surroundings.nowMillis() < deadline) {
        surroundings.pause(RETRY_MILLIS);
        left = conclude(decision.name(), decision.fence(), true, left);
      }
      if (left.isEmpty()) {
        registry.forget(decision);
        registry.delivering().remove(decision.fence());
        return;
      }
      if (!Collections.disjoint(left, promised)) {
        throw new RefusedException(Reason.UNAVAILABLE, left + " did not confirm it");
      }
      leaveToChores(decision);
    } catch (RefusedException failure) {
      leaveToChores(decision);
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "the change of %s is stored, and takes effect by itself, but %s"
              .formatted(decision.name(), failure.getMessage()));
    }
  }

  boolean resolve() {
    Map<NetworkName, Head.Promise> promises = new TreeMap<>();
    synchronized (shelf) {
      shelf
          .heads()
          .forEach(
              (name, head) ->
                  Optional.ofNullable(head.promise())
                      .ifPresent(promise -> promises.put(name, promise)));
    }
    boolean resolved = redeliver();
    for (Map.Entry<NetworkName, Head.Promise> open : promises.entrySet()) {
      resolved &= inquire(open.getKey(), open.getValue());
    }
    return resolved;
  }

  private void leaveToChores(Registry.Decision decision) {
    registry.delivering().remove(decision.fence());
    clearTerm = -1;
  }

  private boolean redeliver() {
    long term = offices.voice().term();
    if (clearTerm == term) {
      return true;
    }
    clearTerm = term;
    boolean cleared = false;
    try {
      Set<RegionName> left = new HashSet<>();
      for (Registry.Decision decision : registry.decisions()) {
        if (!registry.delivering().contains(decision.fence())) {
          Set<RegionName> missed =
              conclude(decision.name(), decision.fence(), true, decision.regions());
          left.addAll(missed);
          if (missed.isEmpty()) {
            registry.forget(decision);
          }
        }
      }
      cleared = left.isEmpty();
      return cleared || left.stream().noneMatch(embassy.mission()::isHeard);
    } finally {
      if (!cleared) {
        clearTerm = -1;
      }
    }
  }

  /** A coordinator that has left the federation decides nothing any more. */
  private boolean inquire(NetworkName name, Head.Promise promise) {
    Embassy.Mission mission = embassy.mission();
    Boolean commit =
        mission.isMember(promise.coordinator())
            ? surroundings
                .await(
                    mission
                        .call(
                            promise.coordinator(),
                            Protocol.INQUIRE,
                            new Protocol.Inquiry(mission.id(), promise.fence()),
                            ASKING)
                        .exceptionally(silence -> new Protocol.Ruling(null)))
                .commit()
            : Boolean.FALSE;
    return commit == null
        ? !mission.isHeard(promise.coordinator())
        : conclude(name, promise.fence(), commit, List.of(mission.self())).isEmpty();
  }

  /** Tells regions at once, and gives the members among them that did not confirm. */
  private Set<RegionName> conclude(
      NetworkName name, Fence fence, boolean commit, Collection<RegionName> regions) {
    Embassy.Mission mission = embassy.mission();
    Protocol.Conclusion conclusion = new Protocol.Conclusion(mission.id(), name, fence, commit);
    Map<RegionName, CompletableFuture<Boolean>> answers = new TreeMap<>();
    regions.stream()
        .filter(mission::isMember)
        .forEach(
            region ->
                answers.put(
                    region,
                    mission
                        .call(region, Protocol.CONCLUDE, conclusion, CONCLUDING)
                        .handle((done, failure) -> failure == null)));
    answers.values().removeIf(surroundings::await);
    return answers.keySet();
  }
}
