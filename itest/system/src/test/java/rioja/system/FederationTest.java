package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;
import static rioja.system.LockRuns.HOLD;
import static rioja.system.LockRuns.awaitClaims;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import rioja.client.RegionStatus;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.FederationState.MemberState;
import rioja.coordination.federation.FederationState.Standing;
import rioja.coordination.lock.Fence;
import rioja.http.documents.Problem;
import rioja.lab.LabPlan;
import rioja.system.FencedCounter.Update;
import rioja.system.LockRuns.Run;

/** Locks between regions, each of one chassis: {@code c0} in {@code r0}, and so on. */
@Tag("long")
class FederationTest extends Upgrading {
  private static final List<String> THREE = List.of("r0", "r1", "r2");
  private static final List<String> FOUR = List.of("r0", "r1", "r2", "r3");
  private static final String TOKEN = "rioja.mutex.token";

  @RegisterExtension final LockRuns runs = new LockRuns();

  @Test
  void threeRegionsTakeTurnsThroughFailuresAndChanges() throws Exception {
    up(LabPlan.ofRegions(3).with("rioja.updater.steadyMillis=0"));
    THREE.forEach(region -> assertUnited(region, THREE));

    noUpdateIsLostWhileACnmsDiesAndTheProviderIsExchanged();
    theMajorityGoesOnAndTheMinorityIsRefused();
    theHolderKeepsItsLockWhileTheProviderIsUpgraded();
    aRemovedRegionIsRefused();
    theSurvivorOfTwoGoesAloneAndTheOthersJoinAgain();
  }

  /** A ring of three has one order, so this takes four. */
  @Test
  void requestsTakeTheOrderThatTheCostsGive() throws Exception {
    up(LabPlan.ofRegions(4));

    setCosts(9);
    assertRequestsGoRound("r1", "r3");
    setCosts(1);
    assertRequestsGoRound("r2", "r3");
  }

  private void noUpdateIsLostWhileACnmsDiesAndTheProviderIsExchanged() throws Exception {
    FencedCounter counter = FencedCounter.in(home.resolve("counter"));
    AtomicBoolean enough = new AtomicBoolean();
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Outcome> outcomes = new ArrayList<>();
    try {
      List<Future<List<Outcome>>> clients =
          THREE.stream().map(region -> threads.submit(client(region, counter, enough))).toList();
      awaitMoreUpdates(counter);
      String victim = killTheHoldersCnms(counter);
      assertThat(rioja.ok("locks provider quorum")).contains("quorum");
      awaitProvider("quorum");
      awaitMoreUpdates(counter);
      lab.start(victim);
      rioja.ok("locks provider token --region r2");
      awaitProvider("token");
      awaitMoreUpdates(counter);
      enough.set(true);
      for (Future<List<Outcome>> client : clients) {
        assertThat(client.get()).anyMatch(outcome -> outcome.status() == 0);
        outcomes.addAll(client.get());
      }
    } finally {
      enough.set(true);
      threads.shutdownNow();
    }

    List<Update> updates = counter.updates();
    assertThat(updates)
        .map(Update::value)
        .isEqualTo(IntStream.rangeClosed(1, updates.size()).boxed().toList());
    assertThat(updates).map(Update::fence).isSorted().doesNotHaveDuplicates();
    assertThat(outcomes)
        .allSatisfy(each -> each.exits(0))
        .map(each -> Fence.parse(each.out().strip()))
        .containsExactlyInAnyOrderElementsOf(updates.stream().map(Update::fence).toList());
  }

  private Callable<List<Outcome>> client(String region, FencedCounter counter, AtomicBoolean stop) {
    return () -> {
      List<Outcome> outcomes = new ArrayList<>();
      while (!stop.get()) {
        String lock = "counter --region " + region;
        outcomes.add(runs.start(rioja, lock, FencedCounter.script(), counter.folder()).finish());
      }
      return outcomes;
    };
  }

  /** The holder has read the counter, and not yet written it. */
  private String killTheHoldersCnms(FencedCounter counter) throws Exception {
    String cnms = rioja.json(RegionStatus.class, "status --region r1").cnms().text();
    Run holder =
        runs.start(rioja, "counter --region r1", FencedCounter.script(), counter.folder(), "pause");
    Fence stale = holder.fence();
    awaitClaims(rioja, 4);

    lab.kill(cnms);

    assertThat(holder.outcome().exits(1).err()).contains("the lock counter was lost");
    awaitMoreUpdates(counter);
    assertThat(counter.incrementWith(stale).exits(3).err()).contains("stale fence");
    return cnms;
  }

  private void theMajorityGoesOnAndTheMinorityIsRefused() throws Exception {
    awaitUnited(THREE);
    Run cutOff = runs.start(rioja, "fibres --region r2", HOLD);
    Fence before = cutOff.fence();
    Run next = runs.start(rioja, "fibres --region r0", HOLD);
    awaitClaims(rioja, 2);

    rioja.ok("lab isolate r2");

    Fence during = next.fence();
    assertThat(during).isGreaterThan(before);
    assertThat(cutOff.process().descendants()).isEmpty();
    assertThat(cutOff.outcome().exits(1).err()).contains("the lock fibres was lost");
    next.finish().exits(0);
    assertNoMajority("r2");
    assertThat(rioja.ok("region list --region r2")).contains("grants no lock now");
    assertThat(rioja.ok("region list")).containsPattern("r2 +silent");
    assertThat(take("fibres", "r1")).isGreaterThan(during);

    rioja.ok("lab rejoin r2");

    awaitUnited(THREE);
    assertThat(take("fibres", "r2")).isGreaterThan(during);
  }

  private void theHolderKeepsItsLockWhileTheProviderIsUpgraded() throws Exception {
    Path release = release("1.0.0", successor(TOKEN));
    Run holder = runs.start(rioja, "fibres --region r1", HOLD);
    Fence held = holder.fence();
    List<Run> waiters = new ArrayList<>();
    for (String region : THREE) {
      waiters.add(runs.start(rioja, "fibres --region " + region, "echo $RIOJA_FENCE"));
    }
    awaitClaims(rioja, 4);

    for (String region : THREE) {
      rioja.ok("upgrade apply --in-place --soak 0s --region " + region, release);
    }

    assertThat(lab.context().boards())
        .allSatisfy(board -> assertThat(log(board.name().text())).contains(greeting(TOKEN)));
    awaitProvider("token");
    awaitClaims(rioja, 4);
    assertThat(rioja.ok("locks")).containsPattern("fibres +held +" + held + " ");
    holder.finish().exits(0);
    for (Run waiter : waiters) {
      assertThat(waiter.fence()).isGreaterThan(held);
      waiter.finish().exits(0);
    }
  }

  private void aRemovedRegionIsRefused() throws Exception {
    rioja.run("region remove r9").exits(2);

    assertThat(rioja.ok("region remove r2")).contains("The members are r0, r1.");

    awaitUnited(List.of("r0", "r1"));
    assertNoMajority("r2");
    assertThat(take("fibres", "r0")).isLessThan(take("fibres", "r1"));
  }

  private void theSurvivorOfTwoGoesAloneAndTheOthersJoinAgain() throws Exception {
    Fence before = take("fibres", "r1");
    List<String> lost = List.of("c1/ctl0", "c1/ctl1");
    lost.forEach(lab::kill);
    assertNoMajority("r0");

    rioja.run("region go-alone").exits(2);
    assertNoMajority("r0");
    rioja.ok("region go-alone --force");

    Fence alone = take("fibres", "r0");
    assertThat(alone).isGreaterThan(before);
    eventually(
        () -> assertThat(rioja.ok("audit")).containsPattern("root .*/federation/go-alone +done"));

    lost.forEach(lab::start);
    assertNoMajority("r1");
    rioja.ok("region join r0 --region r1");
    rioja.ok("region join r0 --region r1"); // A join may be repeated.
    lab.context("r0").save(home.resolve("contexts/north.json"));
    rioja.ok("region join north --region r2");

    awaitUnited(THREE);
    assertThat(take("fibres", "r2")).isGreaterThan(alone);
  }

  /** r0 > r1 > r2 > r3 costs 14. r0 > r2 > r1 > r3 costs 11.5 if the router is near, or 16.5. */
  private void setCosts(int toRouter) throws IOException {
    String graph =
        """
        {"roots": ["r0", "r1", "r2", "r3"],
         "links": [["r0", "r1", 5], ["r1", "r2", 2], ["r2", "r3", 5], ["r3", "r0", 2],
                   ["r1", "r3", 5.5], ["r0", "hub", %d], ["hub", "r2", 1]]}
        """
            .formatted(toRouter);
    rioja.ok("region costs", Files.writeString(home.resolve("costs.json"), graph));
    assertThat(rioja.json(JsonNode.class, "region costs").get("links"))
        .isEqualTo(Outcome.JSON.readTree(graph).get("links"));
    long version = state("r0").costs().version();
    FOUR.forEach(
        region -> eventually(() -> assertThat(state(region).costs().version()).isEqualTo(version)));
    awaitUnited(FOUR);
  }

  /** A new lock's token is at the ring's head, so the second region's request goes all the way. */
  private void assertRequestsGoRound(String... besideR0) throws Exception {
    List<String> ring = state("r0").ring().stream().map(RegionName::text).toList();
    int r0 = ring.indexOf("r0");
    assertThat(List.of(ring.get((r0 + 1) % 4), ring.get((r0 + 3) % 4)))
        .containsExactlyInAnyOrder(besideR0);
    Map<String, Long> before = sent();

    take("via-" + besideR0[0], ring.get(1));

    Map<String, Long> after = sent();
    assertThat(after.keySet())
        .filteredOn(leg -> after.get(leg) > before.get(leg))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 4)
                .mapToObj(i -> ring.get(i) + ">" + ring.get((i + 1) % 4))
                .toList());
  }

  private Map<String, Long> sent() {
    Map<String, Long> sent = new HashMap<>();
    for (String from : FOUR) {
      state(from).members().forEach(to -> sent.put(from + ">" + to.region(), to.sent()));
    }
    return sent;
  }

  private Fence take(String lock, String region) throws Exception {
    Run run = runs.start(rioja, lock + " --timeout 2m --region " + region, "echo $RIOJA_FENCE");
    return Fence.parse(run.finish().exits(0).out().strip());
  }

  /** A lock that is granted runs into the missing program, whose status is 2. */
  private void assertNoMajority(String region) {
    eventually(
        () -> {
          Outcome refused =
              rioja.run(
                  "lock run probe --timeout 5s --json --region " + region + " --",
                  home.resolve("absent"));
          assertThat(refused.exits(1).as(Problem.class).kind()).isEqualTo(Problem.Kind.NO_MAJORITY);
        });
  }

  private void awaitMoreUpdates(FencedCounter counter) {
    int wanted = counter.updates().size() + 6;
    eventually(() -> assertThat(counter.updates()).hasSizeGreaterThanOrEqualTo(wanted));
  }

  private void awaitProvider(String name) {
    for (String region : THREE) {
      eventually(
          () ->
              assertThat(rioja.ok("locks provider --region", region))
                  .contains("The provider is " + name + "."));
    }
  }

  private void awaitUnited(List<String> regions) {
    eventually(() -> regions.forEach(region -> assertUnited(region, regions)));
  }

  private void assertUnited(String region, List<String> members) {
    FederationState state = state(region);
    assertThat(state.hindrance()).isNull();
    assertThat(state.members())
        .allMatch(member -> member.standing() == Standing.ACTIVE)
        .map(MemberState::region)
        .map(RegionName::text)
        .containsExactlyInAnyOrderElementsOf(members);
  }

  private FederationState state(String region) {
    return rioja.json(FederationState.class, "region list --region " + region);
  }
}
