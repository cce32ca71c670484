package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.epoch.Peer.Mail;
import rioja.mutex.token.TokenProvider;

/**
 * The traces that break the algorithm as it was printed. The ring is 0, 1, 2, and the token begins
 * at 0.
 */
class TraceTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final List<Peer> peers =
      IntStream.range(0, 3).mapToObj(index -> new Peer(new TokenProvider(), index, 3)).toList();

  @Test
  void f2ARequestThatIsOvertakenAndComesHomeIsServedByItsResend() {
    // By R1 the holder sends no request, so here it is 1 whose request misses the token.
    peers.get(1).ask();
    deliver(1);
    Mail overtaken = take(2);
    peers.get(2).ask();
    deliver(2);
    deliver(0);
    peers.get(2).leave();
    peers.get(0).receive(overtaken);
    deliverAll();
    assertThat(peers.get(1).entries).isEmpty();

    peers.get(1).timeOut();
    deliverAll();

    assertThat(peers.get(1).entries).containsExactly(2L);
  }

  @Test
  void f3AnIdleHolderAnswersAResentRequest() {
    peers.get(2).ask();
    take(2);

    peers.get(2).timeOut();
    deliverAll();

    assertThat(peers.get(2).entries).containsExactly(1L);
  }

  @Test
  void f4AnEarlyResendGivesNoSecondEntry() {
    peers.get(2).ask();
    deliver(2);
    peers.get(2).timeOut();
    Mail copy = take(2);
    deliver(0);
    peers.get(2).leave();
    peers.get(1).ask();
    deliverAll();
    peers.get(1).leave();

    peers.get(0).receive(copy);
    deliverAll();

    assertThat(peers.get(2).entries).containsExactly(1L);
    peers.get(0).ask();
    deliverAll();
    assertThat(peers.get(0).entries).containsExactly(3L);
  }

  @Test
  void f5ALostTokenIsSentAgainWithinTheEpoch() {
    World world = World.settled(3);
    long epoch = world.region(0).state().epoch();
    AtomicBoolean lost = new AtomicBoolean();
    world.dropped = envelope -> isToken(envelope) && lost.compareAndSet(false, true);

    Hold hold = world.await(world.region(2).acquire(claim("two"), PATIENT));

    assertThat(lost).isTrue();
    assertThat(hold.fence()).isEqualTo(Fence.of(epoch, 1));
  }

  @Test
  void f5ATokenThatDiesWithItsHolderIsMadeAgainInANewEpoch() {
    World world = World.settled(3);
    Hold first = world.await(world.region(0).acquire(claim("zero"), PATIENT));
    world.region(0).crash();
    world.region(0).start();

    Hold second = world.await(world.region(2).acquire(claim("two"), PATIENT));

    assertThat(second.fence().epoch()).isGreaterThan(first.fence().epoch());
  }

  @Test
  void f6ACopyThatNobodyWaitsForEndsAfterOneLap() {
    peers.get(2).ask();
    deliver(2);
    take(0);
    peers.get(2).timeOut();
    deliver(2);
    deliver(0);
    Peer restarted = new Peer(new TokenProvider(), 2, 3);

    restarted.receive(take(1));

    assertThat(restarted.sent).isEmpty();
    assertThat(restarted.entries).isEmpty();
  }

  @Test
  void f7TheRingClosesRoundAMemberThatStops() {
    World world = World.settled(3);
    world.region(2).crash();

    world.await(world.region(1).acquire(claim("one"), PATIENT));

    assertThat(world.region(1).state().ring())
        .extracting(RegionName::text)
        .containsExactly("r0", "r1");
  }

  @Test
  void f8AFalseAlarmGrantsOnlyAfterTheLeaseAndFencesTheOldHolder() {
    World world = World.settled(3);
    Hold paused = world.await(world.region(0).acquire(claim("zero"), PATIENT));
    long promisedUntil = world.now() + paused.validMillis();
    world.region(0).pause(30_000);

    Hold next = world.await(world.region(1).acquire(claim("one"), PATIENT));

    assertThat(world.now()).isGreaterThan(promisedUntil);
    assertThat(next.fence()).isGreaterThan(paused.fence());
    assertThatThrownBy(() -> world.await(world.region(0).renew(paused.claim())))
        .hasMessageContaining("holds no lock");
  }

  private static Claim claim(String id) {
    return new Claim(new ClaimId(id), Peer.LOCK, id);
  }

  private static boolean isToken(Envelope envelope) {
    return envelope.message() instanceof Message.Letter letter
        && letter.body().path("type").asText().equals("token");
  }

  private Mail take(int sender) {
    return peers.get(sender).sent.remove(0);
  }

  private void deliver(int sender) {
    Mail mail = take(sender);
    peers.get(mail.to()).receive(mail);
  }

  private void deliverAll() {
    for (int step = 0; step < 30; step++) {
      if (!peers.get(step % 3).sent.isEmpty()) {
        deliver(step % 3);
      }
    }
    assertThat(peers).flatExtracting(peer -> peer.sent).as("endless traffic").isEmpty();
  }
}
