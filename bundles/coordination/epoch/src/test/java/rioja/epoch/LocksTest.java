package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.ClaimState;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;
import rioja.coordination.lock.Locks;
import rioja.coordination.lock.NoMajorityException;
import rioja.coordination.lock.TokenPlace;
import rioja.mutex.token.TokenProvider;
import rioja.platform.Json;

class LocksTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final World world = World.settled(3);
  private final Region r0 = world.region(0);
  private final Region r1 = world.region(1);
  private final Region r2 = world.region(2);

  @Test
  void twoNamesAreTwoLocks() {
    world.await(r0.acquire(claim("a", "x"), PATIENT));
    assertThat(world.await(r1.acquire(claim("b", "y"), Duration.ofSeconds(1))).fence().count())
        .isEqualTo(1);
  }

  @Test
  void aTokenStaysWithTheLastHolder() {
    Hold held = world.await(r2.acquire(claim("a", "x"), PATIENT));
    r2.release(held.claim());
    world.pass(1000);

    assertThat(List.of(r0, r1, r2))
        .flatMap(
            region ->
                world.await(
                    region.call(core -> CompletableFuture.completedFuture(core.warden().tokens()))))
        .containsExactly(new TokenPlace(new LockName("a"), new RegionName("r2")));
  }

  @Test
  void aWaitEndsAtItsTimeOutAndLeavesTheLockUsable() {
    Hold held = world.await(r0.acquire(claim("a", "x"), PATIENT));
    assertThatThrownBy(() -> world.await(r1.acquire(claim("a", "y"), Duration.ofSeconds(1))))
        .hasMessage("a was not granted in time: others have it");

    r0.release(held.claim());

    assertThat(world.await(r2.acquire(claim("a", "z"), Duration.ofSeconds(1))).fence())
        .isGreaterThan(held.fence());
  }

  @Test
  void aCancelledClaimIsNeverGranted() {
    Hold held = world.await(r0.acquire(claim("a", "x"), PATIENT));
    CompletableFuture<Hold> cancelled = new CompletableFuture<>();
    world.await(
        r1.call(
            core -> {
              core.warden().acquire(claim("a", "y"), PATIENT, cancelled);
              return CompletableFuture.completedFuture(null);
            }));

    cancelled.cancel(false);
    r0.release(held.claim());

    world.await(r2.acquire(claim("a", "z"), Duration.ofSeconds(1)));
    List<ClaimState> left =
        world.await(r1.call(core -> CompletableFuture.completedFuture(core.warden().claims())));
    assertThat(left).isEmpty();
  }

  @Test
  void askingAgainKeepsAClaimsPlace() {
    Hold held = world.await(r0.acquire(claim("a", "x"), PATIENT));
    r0.acquire(claim("a", "early"), Duration.ofSeconds(1));
    CompletableFuture<Hold> late = r0.acquire(claim("a", "late"), PATIENT);
    CompletableFuture<Hold> again = r0.acquire(claim("a", "early"), PATIENT);
    world.pass(2000);

    r0.release(held.claim());

    world.await(again);
    assertThat(late).isNotDone();
    assertThatThrownBy(() -> world.await(r0.acquire(claim("b", "early"), PATIENT)))
        .hasMessageContaining("is for the lock a");
  }

  @Test
  void aHolderThatDiesLosesTheLockWithNoNewEpoch() {
    Hold abandoned = world.await(r0.acquire(claim("a", "x"), PATIENT));
    assertThat(world.await(r1.acquire(claim("a", "y"), PATIENT)).fence())
        .isEqualTo(Fence.of(abandoned.fence().epoch(), 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exchange", "upgrade", "failure"})
  void aHoldAndItsWaitersOutlastAnEpoch(String cause) {
    Hold held = world.await(r1.acquire(claim("a", "x"), PATIENT));
    CompletableFuture<Hold> waiting = r0.acquire(claim("a", "y"), PATIENT);
    switch (cause) {
      case "exchange" -> r2.use("quorum");
      case "upgrade" -> r1.providers = List.of(new TokenProvider());
      default -> r2.crash();
    }

    for (int second = 0; second < 20; second++) {
      world.pass(1000);
      assertThat(world.await(r1.renew(held.claim())).fence()).isEqualTo(held.fence());
    }
    assertThat(waiting).isNotDone();
    r1.release(held.claim());
    world.pass(50);

    assertThat(waiting.getNow(null).fence().epoch()).isGreaterThan(held.fence().epoch());
  }

  @Test
  void anotherProviderStandsInWhileARegionLacksTheWantedOne() {
    r1.providers = world.providers.subList(1, 2);
    world.pass(1000);
    assertThat(r0.state().provider()).hasToString("quorum");
    assertThat(r0.alarms()).containsExactly("provider-missing token");

    r1.providers = world.providers;
    world.pass(1000);
    assertThat(r0.state().provider()).hasToString("token");
  }

  @ParameterizedTest
  @ValueSource(strings = {"token", "quorum", "etcd"})
  void theMajorityGoesOnAndTheMinorityIsRefused(String provider) {
    world.await(r0.use(provider));
    world.pass(100);
    world.isolate(r0);
    world.pass(Timing.LEASE);

    assertThatThrownBy(() -> world.await(r0.acquire(claim("a", "x"), PATIENT)))
        .isInstanceOf(NoMajorityException.class)
        .hasMessageContaining("does not hear [r1, r2]");
    Hold majority = world.await(r1.acquire(claim("a", "y"), PATIENT));
    assertThat(r0.alarms()).containsExactly("no-majority r0");
    assertThat(r1.alarms()).containsExactly("region-silent r0");

    world.heal();
    world.settle();
    assertThat(world.await(r0.acquire(claim("a", "z"), PATIENT)).fence())
        .isGreaterThan(majority.fence());
  }

  @Test
  void twoRegionsThatCannotHearEachOtherDoNotTakeTurnsForEver() {
    world.cut = (from, to) -> from != r1 && to != r1;
    world.pass(30_000);
    FederationState settled = r1.state();

    world.pass(60_000);

    assertThat(settled.ring()).hasSize(2);
    assertThat(r1.state().epoch()).isEqualTo(settled.epoch());
    assertThat(r1.state().hindrance()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"nonsense\"", "null"})
  void repeatedOldForeignAndMalformedMessagesAreCountedAndDropped(String malformed)
      throws IOException {
    List<Envelope> letters = new ArrayList<>();
    world.dropped =
        envelope -> envelope.message() instanceof Message.Letter && !letters.add(envelope);
    Hold held = world.await(r2.acquire(claim("a", "x"), PATIENT));
    Envelope token = letters.get(1);
    BoardAddress seat = r2.seats().get(0);
    FederationState.Messages before = r2.state().messages();

    r2.deliver(seat, token);
    r2.deliver(
        seat, with(token, new Message.Letter(held.fence().epoch() - 1, 2, new TextNode(""))));
    r2.deliver(
        seat,
        new Envelope(
            FederationId.random(world.random), token.sender(), token.origin(), token.message()));
    r2.deliver(
        seat,
        with(
            token,
            new Message.Letter(held.fence().epoch(), 2, Json.newMapper().readTree(malformed))));

    FederationState.Messages after = r2.state().messages();
    assertThat(List.of(after.repeated(), after.oldEpoch(), after.foreign(), after.malformed()))
        .containsExactly(before.repeated() + 1, before.oldEpoch() + 1, 1L, 1L);
    assertThat(world.await(r1.acquire(claim("a", "y"), PATIENT)).fence())
        .isGreaterThan(held.fence());
  }

  @Test
  void aRegionRefusesClaimsPastItsLimit() {
    IntStream.range(0, Locks.MOST_CLAIMS).forEach(i -> r0.acquire(claim("a", "c" + i), PATIENT));
    assertThatThrownBy(() -> world.await(r0.acquire(claim("a", "more"), PATIENT)))
        .hasMessageContaining("1024 claims at a time");
  }

  @Test
  void endlessNamesAreForgottenInANewEpoch() {
    long epoch = r0.state().epoch();
    for (int i = 0; i < 4200; i++) {
      world.await(r0.release(world.await(r0.acquire(claim("job-" + i, "x"), PATIENT)).claim()));
    }
    world.pass(Timing.LEASE);
    assertThat(r0.state().epoch()).isEqualTo(epoch + 1);
  }

  @Test
  void aRegionThatIsCutOffPilesUpNoLetters() {
    World pair = World.settled(2);
    Region alone = pair.region(1);
    pair.isolate(alone);
    alone.acquire(claim("a", "x"), PATIENT);
    pair.pass(Timing.LEASE);
    long sent = alone.state().messages().provider();

    pair.pass(60_000);

    assertThat(alone.state().messages().provider()).isPositive().isEqualTo(sent);
  }

  @Test
  void aPulseThatConfirmsWhatWasNeverSentIsMalformed() {
    Hold held = world.await(r0.acquire(claim("a", "x"), PATIENT));
    world.isolate(r0);
    long stamp = r1.nowMillis();
    for (Message.Beat beat :
        List.of(
            new Message.Beat(stamp, r0.nowMillis() + 60_000, 0, List.of()),
            new Message.Beat(stamp, null, 99, List.of()))) {
      Message pulse = new Message.Pulse(held.fence().epoch(), List.of(), true, beat);
      r0.deliver(
          r0.seats().get(0),
          new Envelope(
              r1.vote.federation(), r1.vote.epoch().ring().get(1), r1.seats().get(0), pulse));
    }

    world.pass(3000);

    assertThat(world.await(r0.renew(held.claim())).validMillis()).isLessThan(2100);
    assertThat(r0.state().messages().malformed()).isEqualTo(2);
  }

  @Test
  void aClaimWithoutALockOrWithAnAbsurdTimeOutDoesNotStopTheCoordinator() {
    assertThatThrownBy(() -> new Claim(new ClaimId("x"), null, "x"))
        .hasMessage("a claim needs a lock");
    assertThatThrownBy(
            () -> world.await(r1.acquire(claim("a", "x"), Duration.ofSeconds(Long.MIN_VALUE))))
        .hasMessageContaining("was not granted in time");
  }

  private static Envelope with(Envelope envelope, Message message) {
    return new Envelope(envelope.federation(), envelope.sender(), envelope.origin(), message);
  }

  static Claim claim(String lock, String id) {
    return new Claim(new ClaimId(id), new LockName(lock), id);
  }
}
