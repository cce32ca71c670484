package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Lease;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.BoardName;
import rioja.store.EtcdStore;
import rioja.store.StoreSettings;

class LeasesTest extends Rig {
  private static final Duration TTL = Duration.ofSeconds(5);
  private static final String LOCK = "/rioja/lock";

  private static boolean lock(Store store, LeaseId lease, String holder) {
    return store.commit(
        new Transaction(List.of(Guard.absent(LOCK)), List.of(new Write.Put(LOCK, holder, lease))));
  }

  @Test
  void aCutOffHolderStepsDownBeforeItsKeyExpiresAndItsLateWriteIsRefused() {
    startEtcd(1);
    Store a = store("a");
    Store b = store("b");
    var told = new AtomicInteger();
    Lease lease = a.lease(TTL, told::incrementAndGet);
    LeaseId first = granted(lease);
    assertThat(lock(a, first, "a")).isTrue();
    Guard holding = new Guard.Created(LOCK, a.get(LOCK).orElseThrow().created());

    etcd.ethernet().isolate("a");
    eventually(() -> assertThat(told).hasValueGreaterThan(1));
    Lease other = b.lease(TTL, () -> {});
    eventually(() -> assertThat(lock(b, granted(other), "b")).isTrue());
    assertThat(lease.id()).isEmpty();

    etcd.ethernet().rejoin("a");
    assertThat(granted(lease)).isNotEqualTo(first);
    assertThat(a.commit(put("/rioja/data", "stale", holding))).isFalse();
  }

  @Test
  void aLeaseIsNeverBelievedHeldOnceItsKeyIsGone() {
    startEtcd(1);
    Store a = store("a");
    Lease lease = a.lease(Duration.ofSeconds(3), () -> {});
    eventually(() -> assertThat(lock(a, granted(lease), "a")).isTrue());

    etcd.ethernet().isolate("a");
    eventually(() -> assertThat(operator.writes(LOCK)).isZero());

    assertThat(lease.id()).isEmpty();
  }

  @Test
  @Tag("long")
  void aCutOfHalfTheTtlIsSurvived() throws InterruptedException {
    startEtcd(1);
    Store a = store("a");
    Duration ttl = Duration.ofSeconds(12);
    Lease lease = a.lease(ttl, () -> {});
    LeaseId first = granted(lease);
    lock(a, first, "a");

    etcd.ethernet().isolate("a");
    // The length of the cut is the scenario; nothing is being waited for.
    Thread.sleep(ttl.toMillis() / 2);
    etcd.ethernet().rejoin("a");

    awaitRenewals(4);
    assertThat(lease.id()).contains(first);
    assertThat(operator.writes(LOCK)).isOne();
  }

  @Test
  void aWaiterWhoseLeaseWasRevokedTakesNothingUntilItHasANewOne() {
    startEtcd(1);
    Store b = store("b");
    Lease lease = b.lease(TTL, () -> {});
    LeaseId revoked = granted(lease);

    operator.revoke(revoked);

    assertThat(lock(b, revoked, "b")).isFalse();
    assertThat(operator.writes(LOCK)).isZero();
    eventually(() -> assertThat(lock(b, granted(lease), "b")).isTrue());
  }

  @Test
  void aListenerThatReadsAndThenBlocksPastTheTtlHarmsNothing() {
    startEtcd(1);
    operator.put("/m/k", "v");
    Store store = store("a");
    Lease lease = store.lease(TTL, () -> {});
    LeaseId first = granted(lease);
    var read = new CompletableFuture<String>();
    var released = new CompletableFuture<Void>();

    store.follow(
        "/m/",
        () -> {
          read.complete(store.get("/m/k").orElseThrow().value());
          released.join();
        });

    try {
      eventually(() -> assertThat(read).isCompletedWithValue("v"));
      awaitRenewals(7);
      assertThat(lease.id()).contains(first);
    } finally {
      released.complete(null);
    }
  }

  @Test
  @Tag("long")
  void throughElectionsADeadHoldersLockPassesToOneSuccessor() {
    startEtcd(3);
    EtcdStore holder = store("holder");
    assertThat(lock(holder, granted(holder.lease(TTL, () -> {})), "holder")).isTrue();
    Map<String, Store> rivals = Map.of("a", store("a"), "b", store("b"));
    Map<String, Lease> leases = new HashMap<>();
    rivals.forEach((name, store) -> leases.put(name, store.lease(TTL.multipliedBy(12), () -> {})));
    Set<String> winners = new HashSet<>();
    Runnable campaign =
        () ->
            rivals.forEach(
                (name, store) ->
                    eventually(
                        () -> {
                          if (lock(store, granted(leases.get(name)), name)) {
                            winners.add(name);
                          }
                        }));

    holder.close();
    for (int election = 0; election < 3; election++) {
      int leader =
          IntStream.range(0, 3)
              .filter(i -> operatorAt(i).metric("etcd_server_is_leader") == 1)
              .findFirst()
              .orElse(0);
      etcd.members().get(leader).process().kill();
      campaign.run();
      resumeEtcd();
    }

    eventually(
        () -> {
          campaign.run();
          assertThat(winners).containsExactly(operator.list("/rioja/").get(LOCK));
        });
  }

  @Test
  void aStandbyThatOutwaitsItsTokenStillTakesOverAndIsSeenTo() throws IOException {
    Path key = Files.writeString(home.resolve("jwt"), "a key for signing this test's tokens");
    startEtcd(
        1,
        Map.of(
            "ETCD_AUTH_TOKEN",
            "jwt,sign-method=HS256,ttl=2s,priv-key=" + key,
            "ETCD_BCRYPT_COST",
            "4"));
    operator.requirePassword("rioja", "sesame");
    Path password = Files.writeString(home.resolve("password"), "wrong\n");
    var settings = new StoreSettings(etcd.endpoints(), "rioja", password.toString());
    Store standby = own(new EtcdStore(new BoardName("standby"), settings));
    eventually(() -> assertThat(standby.health().problem()).contains("authentication failed"));
    Files.writeString(password, "sesame\n");
    EtcdStore leader = connected("leader", settings);
    assertThat(lock(leader, granted(leader.lease(TTL, () -> {})), "leader")).isTrue();
    Mirror observer = connected("observer", settings).follow(LOCK, () -> {});
    assertThat(values(observer.current())).containsValue("leader");
    Lease lease = standby.lease(TTL, () -> {});

    // The leader's key outlives it by more than a token's life.
    leader.close();
    eventually(() -> assertThat(values(observer.current())).isEmpty());

    assertThat(lock(standby, granted(lease), "standby")).isTrue();
    eventually(() -> assertThat(values(observer.current())).containsValue("standby"));
    assertThatThrownBy(() -> standby.get("/other")).hasMessageContaining("permission denied");
  }

  @Test
  void tlsNeedsCredentialsAndOnlyLoopbackGoesWithoutIt() {
    assertThatThrownBy(() -> new StoreSettings(List.of(URI.create("https://127.0.0.1:1")), "", ""))
        .hasMessageContaining("needs credentials");
    assertThatThrownBy(
            () -> new StoreSettings(List.of(URI.create("http://etcd0.invalid:1")), "", ""))
        .hasMessageContaining("must be https");
  }

  @Test
  void anEndpointWithNoSchemeIsToldHowToSpellIt() {
    assertThatThrownBy(() -> StoreSettings.endpoint("127.0.0.1:2379"))
        .hasMessageContaining("as https://host:port, not 127.0.0.1:2379");
  }

  /** Six of them span a TTL. */
  private void awaitRenewals(int count) {
    String streams = "grpc_server_started_total{grpc_method=\"LeaseKeepAlive\"";
    long before = operator.metric(streams);
    eventually(() -> assertThat(operator.metric(streams)).isGreaterThanOrEqualTo(before + count));
  }
}
