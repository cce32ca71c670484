package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.NetworkState.Tier;
import rioja.fabric.network.NetworkSpec;
import rioja.lab.LabPlan;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Patience;
import rioja.simulation.network.NetworkJudge;

/** Clients in three regions create and delete 500 networks, while their builders are killed. */
@Tag("long")
class NetworkStormTest extends InARegion {
  private static final int NETWORKS = 500;
  private static final List<String> REGIONS = List.of("r0", "r1", "r2");

  /** How many creations pass between one disturbance and the next. */
  private static final int STRIDE = 25;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Tenant> tenants = new ArrayList<>();
  private List<CompletableFuture<Void>> work = List.of();
  private volatile boolean resting;

  @AfterEach
  void sendTheClientsHome() {
    threads.shutdownNow();
  }

  @Test
  void acceptedNetworksAreWholeAndNothingLeaks() {
    up(LabPlan.of("site.yaml", Sites.THREE_REGIONS));
    tenants.add(new Tenant(lab.client("r0").networks(), List.of(0, 1), 1));
    tenants.add(new Tenant(lab.client("r0").networks(), List.of(0, 1), 2));
    tenants.add(new Tenant(lab.client("r1").networks(), List.of(2), 3));
    tenants.add(new Tenant(lab.client("r2").networks(), List.of(3), 4));
    settleAll();
    Map<String, Optional<Integer>> tables = dump().entries();
    List<LinkCapacity> capacity = capacity();

    storm("r0", "quorum", NETWORKS / 3);
    storm("r1", "token", 2 * NETWORKS / 3);
    storm("r2", "quorum", NETWORKS);

    begin(Tenant::deleteAll);
    String victim = killTheCnms("r0");
    finish();
    lab.start(victim);
    settleAll();
    assertThat(tenants.stream().flatMap(tenant -> tenant.created().stream()))
        .hasSizeGreaterThanOrEqualTo(NETWORKS)
        .contains(Tier.values());
    assertThat(tenants).as("some were refused").anyMatch(tenant -> tenant.refusals() > 0);
    assertThat(tenants).as("a death struck a change").anyMatch(tenant -> tenant.doubts() > 0);
    assertThat(listed()).isEmpty();
    assertThat(capacity()).isEqualTo(capacity);
    assertThat(dump().entries()).isEqualTo(tables);
    for (String region : REGIONS) {
      eventually(
          () ->
              assertThat(lab.keys(region, "/rioja/networks/"))
                  .map(EtcdKeys.Entry::key)
                  .isNotEmpty()
                  .noneMatch(key -> key.matches(".*/t[0-9]-[0-9]+")));
    }
  }

  /** Ends at a rest point, once there have been so many networks. */
  private void storm(String region, String provider, int total) {
    resting = false;
    begin(
        tenant -> {
          while (!resting) {
            tenant.act();
          }
        });
    awaitCreated(created() + STRIDE);
    String victim = killTheCnms(region);
    awaitCreated(created() + STRIDE);
    eventually(() -> rioja.ok("locks provider " + provider));
    eventually(() -> assertThat(rioja.ok("locks provider")).contains("provider is " + provider));
    lab.start(victim);
    awaitCreated(Math.max(total, created() + STRIDE));
    resting = true;
    finish();
    settleAll();
    judge();
  }

  private void judge() {
    List<NetworkSpec> accepted = tenants.stream().flatMap(each -> each.alive().stream()).toList();
    List<NetworkJudge.Network> networks = accepted.stream().map(Judging::active).toList();
    NetworkJudge judge = Judging.of(lab);
    assertThat(accepted).hasSizeGreaterThan(40);
    assertThat(judge.faults(networks)).isEmpty();
    assertThat(lab.stats().unsafeStates()).isZero();
    assertThat(listed()).containsExactlyInAnyOrderElementsOf(accepted);
    assertThat(
            capacity().stream()
                .filter(link -> link.networks() > 0)
                .collect(
                    Collectors.toMap(
                        link -> link.from().toString(), link -> link.reserved().bitsPerSecond())))
        .as("the books, against the paths in the switches")
        .isEqualTo(judge.loads(networks));
  }

  private String killTheCnms(String region) {
    String cnms = lab.client(region).status().cnms().text();
    lab.kill(cnms);
    return cnms;
  }

  private void begin(Consumer<Tenant> task) {
    work =
        tenants.stream()
            .map(tenant -> CompletableFuture.runAsync(() -> task.accept(tenant), threads))
            .toList();
  }

  private void finish() {
    work.forEach(CompletableFuture::join);
  }

  private void awaitCreated(int total) {
    Patience.await(
        total + " networks",
        () -> {
          work.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
          return created() >= total;
        });
  }

  private int created() {
    return tenants.stream().mapToInt(tenant -> tenant.created().size()).sum();
  }

  private void settleAll() {
    REGIONS.stream()
        .map(
            each ->
                CompletableFuture.runAsync(
                    () -> rioja.ok("wait --timeout 2m --region", each), threads))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private List<NetworkSpec> listed() {
    return REGIONS.stream()
        .flatMap(region -> lab.client(region).networks().list().stream())
        .map(NetworkState::spec)
        .distinct()
        .toList();
  }

  private List<LinkCapacity> capacity() {
    return REGIONS.stream()
        .flatMap(region -> lab.client(region).networks().capacity().stream())
        .toList();
  }
}
