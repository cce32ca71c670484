package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.epoch.LocksTest.claim;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.cluster.store.RecordFormat;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.Costs;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.NoMajorityException;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.MutexProvider;
import rioja.mutex.etcd.EtcdProvider;
import rioja.platform.Json;

class MembershipTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final World world = World.apart(1, 4);
  private final Region r0 = world.region(0);
  private final Region r1 = world.region(1);
  private final Region r2 = world.region(2);

  @Test
  void aRegionAloneStoresNothingUntilItsFirstLockWhichComesAtOnce() {
    Vote first = r0.vote;
    world.pass(60_000);
    assertThat(r0.vote).isSameAs(first);

    assertThat(world.await(r0.acquire(claim("a", "x"), Duration.ZERO)).fence())
        .isEqualTo(Fence.of(1, 1));
  }

  @Test
  void aNewcomersHoldsAndFencingNumbersCarryOver() {
    world.await(r1.use("quorum"));
    world.await(r1.use("token"));
    Hold own = world.await(r1.acquire(claim("a", "x"), PATIENT));
    long promisedUntil = world.now() + own.validMillis();

    world.await(world.join(r1, r0));

    assertThat(world.await(r0.acquire(claim("a", "y"), PATIENT)).fence())
        .isGreaterThan(own.fence());
    assertThat(world.now()).isGreaterThanOrEqualTo(promisedUntil);
  }

  @Test
  void joiningTwiceIsHarmlessButNoRegionIsTakenFromAWorkingFederation() {
    join(r1, r1);
    assertThat(r0.state().members()).hasSize(2);
    assertThatThrownBy(() -> world.await(world.join(r1, r2)))
        .hasMessageContaining("r1 is in a federation of [r0, r1]");
  }

  @Test
  void aRegionThatExpectsNobodyIsNotAdmitted() {
    Card card =
        world.await(r1.call(core -> CompletableFuture.completedFuture(core.secretary().card())));
    assertThatThrownBy(() -> world.await(r0.call(core -> core.secretary().admit(card))))
        .hasMessageContaining("r1 did not answer");
    assertThat(r1.state().members()).hasSize(1);
    assertThat(r1.state().messages().foreign()).isPositive();
  }

  @Test
  void aRemovedRegionRefusesUntilItJoinsAgain() {
    join(r1, r2);
    world.await(r2.call(core -> core.secretary().remove(r2.name)));

    assertThatThrownBy(() -> world.await(r2.acquire(claim("a", "x"), PATIENT)))
        .hasMessageContaining("was removed");
    join(r2);
    world.await(r2.acquire(claim("a", "x"), PATIENT));
  }

  @Test
  void noRemovalLeavesTheRestWithoutAMajority() {
    join(r1, r2);
    r2.crash();
    assertThatThrownBy(() -> world.await(r0.call(core -> core.secretary().remove(r1.name))))
        .hasMessage("that would leave [r0, r2], of which no majority answers");
    world.await(r0.call(core -> core.secretary().remove(r2.name)));
    assertThat(r0.state().members()).hasSize(2);
  }

  @Test
  void theSurvivorOfTwoGoesOnAloneOnlyWhenToldTo() {
    join(r1);
    assertThatThrownBy(this::goAlone).hasMessageContaining("whose majority it has not lost");
    Hold lost = world.await(r1.acquire(claim("a", "x"), PATIENT));
    world.isolate(r1);
    assertThatThrownBy(() -> world.await(r0.acquire(claim("a", "y"), PATIENT)))
        .isInstanceOf(NoMajorityException.class);

    goAlone();

    assertThat(world.await(r0.acquire(claim("a", "y"), PATIENT)).fence())
        .isGreaterThan(lost.fence());
    world.heal();
    assertThatThrownBy(() -> world.await(r1.acquire(claim("a", "z"), PATIENT)))
        .isInstanceOf(NoMajorityException.class);
    join(r1);
    world.await(r1.acquire(claim("a", "z"), PATIENT));
  }

  @Test
  void regionsThatAllFailOverAtOnceFindEachOther() {
    join(r1, r2);
    world.regions.forEach(Region::crash);
    world.regions.forEach(Region::start);
    world.await(r1.acquire(claim("a", "x"), PATIENT));
  }

  @Test
  void newCostsGiveEveryRegionTheNewRing() {
    join(r1, r2, world.region(3));
    world.await(r2.call(core -> core.secretary().setCosts(cycle("r0", "r2", "r1", "r3"))));
    world.pass(100);

    assertThat(world.regions)
        .allSatisfy(
            region -> {
              assertThat(region.state().ring().toString())
                  .isIn("[r0, r2, r1, r3]", "[r0, r3, r1, r2]");
              assertThat(region.state().costs().version()).isEqualTo(1);
            });
    assertThatThrownBy(
            () -> world.await(r0.call(core -> core.secretary().setCosts(cycle("r0", "r1", "r2")))))
        .hasMessageContaining("'r3' is unknown");
  }

  @Test
  void theEtcdProviderServesOnlyRegionsThatShareACluster() {
    List<MutexProvider> providers =
        List.of(world.providers.get(0), new EtcdProvider(new MemoryStore(world)));
    world.regions.forEach(region -> region.providers = providers);
    world.await(r0.use("etcd"));
    world.await(r0.acquire(claim("a", "x"), PATIENT));

    join(r1);

    assertThat(r0.state().provider()).hasToString("token");
    assertThatThrownBy(() -> world.await(r0.use("etcd")))
        .hasMessageContaining("needs one etcd cluster");
    assertThatThrownBy(() -> world.await(r0.use("quorum")))
        .hasMessage("r0 has no provider named quorum; it has [etcd, token]");
  }

  @Test
  void everyMessageAndTheVoteSurviveJson() throws IOException {
    List<Envelope> sent = new ArrayList<>();
    world.dropped = envelope -> !sent.add(envelope);
    world.await(r1.use("quorum"));
    world.await(r1.acquire(claim("held", "x"), PATIENT));
    join(r1);
    world.await(r1.call(core -> core.secretary().setCosts(cycle("r0", "r1"))));
    world.await(r1.acquire(claim("a", "y"), PATIENT));

    ObjectMapper mapper = Json.newMapper();
    assertThat(sent.stream().<Class<?>>map(each -> each.message().getClass()).distinct())
        .containsExactlyInAnyOrder(Message.class.getPermittedSubclasses());
    for (Envelope envelope : sent) {
      String json = mapper.writeValueAsString(envelope);
      assertThat(mapper.writeValueAsString(mapper.readValue(json, Envelope.class))).isEqualTo(json);
    }
    RecordFormat format = new RecordFormat();
    assertThat(format.read(format.write(r0.vote), Vote.class)).contains(r0.vote);
  }

  @ParameterizedTest
  @CsvSource({
    "/members/1, region, '\"r0\"', twice",
    "/ring/1, region, '\"r0\"', twice",
    "/ring/1, region, '\"r9\"', majority of its members",
    "'', ring, '[{\"region\":\"r0\",\"incarnation\":\"1\"}]', majority of its members",
    "'', carried, '[{\"lock\":\"a\",\"region\":\"r9\"}]', can carry",
    "'', quarantineMillis, 86400000, no quarantine",
    "'', quarantineMillis, -1, no quarantine"
  })
  void anEpochThatContradictsItselfCannotBeRead(
      String place, String key, String value, String cause) throws IOException {
    join(r1);
    ObjectMapper mapper = Json.newMapper();
    ObjectNode epoch = mapper.valueToTree(r0.vote.epoch());

    ((ObjectNode) epoch.at(place)).set(key, mapper.readTree(value));

    assertThatThrownBy(() -> mapper.treeToValue(epoch, Epoch.class)).hasMessageContaining(cause);
  }

  @Test
  void aRegionThatHasGainedAMajorityNoLongerFollowsAnInvitation() {
    join(r1);
    world.isolate(r1);
    world.pass(Timing.LEASE);
    Card card = expect(r1, r2);
    world.heal();
    world.pass(Timing.LEASE);

    assertThatThrownBy(() -> world.await(r2.call(core -> core.secretary().admit(card))))
        .hasMessageContaining("r1 did not answer");
    assertThat(r1.vote.federation()).isEqualTo(r0.vote.federation());
  }

  @Test
  void twoRegionsThatJoinEachOtherAtOnceCanTryAgain() {
    world.join(r0, r1);
    world.join(r1, r0);
    world.pass(20_000);

    join(r1);

    assertThat(r0.state().ring()).hasSize(2);
  }

  /** JSON takes six bytes for each, so the vote would outgrow a transaction. */
  @Test
  void aRouterNamedByControlCharactersIsRefused() {
    List<CostLink> links = cycle("r0", "\1".repeat(Costs.MOST_NAME_CHARS));

    assertThatThrownBy(() -> world.await(r0.call(core -> core.secretary().setCosts(links))))
        .hasMessageContaining("is one line");
  }

  private Card expect(Region newcomer, Region host) {
    Card card =
        world.await(host.call(core -> CompletableFuture.completedFuture(core.secretary().card())));
    return world.await(
        newcomer.call(core -> CompletableFuture.completedFuture(core.secretary().expect(card))));
  }

  private void join(Region... newcomers) {
    for (Region newcomer : newcomers) {
      world.await(world.join(newcomer, r0));
      world.pass(100);
    }
    world.pass(Timing.QUARANTINE);
  }

  private void goAlone() {
    world.await(
        r0.call(
            core -> {
              core.secretary().goAlone();
              return CompletableFuture.completedFuture(null);
            }));
  }

  private static List<CostLink> cycle(String... nodes) {
    return IntStream.range(0, nodes.length)
        .mapToObj(i -> new CostLink(nodes[i], nodes[(i + 1) % nodes.length], 1))
        .toList();
  }
}
