package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.lab.host.Loopback;
import rioja.store.StoreSettings;

class MirrorsTest extends Rig {
  /** What a follower sees that looks only when its listener is run. */
  private final AtomicReference<Map<String, String>> seen = new AtomicReference<>();

  private Mirror follow(Store store) {
    var mirror = new CompletableFuture<Mirror>();
    mirror.complete(store.follow("/m/", () -> seen.set(values(mirror.join().current()))));
    return mirror.join();
  }

  private void awaitSeen(Map<String, String> expected) {
    eventually(() -> assertThat(seen.get()).isEqualTo(expected));
  }

  @Test
  void aMirrorShowsWhatItsOwnStoreCommittedAtOnce() {
    startEtcd(1);
    Store store = store("a");
    Mirror mirror = follow(store);
    for (int i = 0; i < 50; i++) {
      store.commit(put("/m/k", "v" + i));
      assertThat(values(mirror.current())).isEqualTo(Map.of("/m/k", "v" + i));
    }
    store.commit(new Transaction(List.of(), List.of(new Write.Delete("/m/never"))));
    assertThat(mirror.current()).isSameAs(mirror.current());

    mirror.close();
    eventually(() -> assertThat(operator.watches()).isZero());
  }

  @Test
  void putsAndDeletesThatWereCompactedDuringABreakAreNotMissed() throws IOException {
    startEtcd(1);
    operator.put("/m/old", "1");
    var proxy = own(new CuttingProxy(operator.port()));
    follow(connected("a", proxy.settings()));
    awaitSeen(Map.of("/m/old", "1"));

    proxy.atReply(
        "/m/new",
        link -> {
          operator.delete("/m/old");
          operator.compact();
          link.cut();
        });
    operator.put("/m/new", "2");

    awaitSeen(Map.of("/m/new", "2"));
  }

  @Test
  void aWriteBetweenTheReadAndTheWatchSurvivesACutBeforeTheBacklog() throws IOException {
    startEtcd(1);
    var proxy = own(new CuttingProxy(operator.port()));
    // The first request for the prefix is the read, and the second is the watch.
    proxy.atRequest(2, "/m/", link -> operator.put("/m/k", "backlog"));
    proxy.atReply("backlog", CuttingProxy.Link::cut);

    follow(connected("a", proxy.settings()));

    awaitSeen(Map.of("/m/k", "backlog"));
    assertThat(proxy.allStruck()).isTrue();
  }

  @Test
  void aMirrorLeavesAnIsolatedMemberAndHasOneWatchAfterAllRestart() {
    startEtcd(3);
    // Past the relays, so that an isolated member loses its peers and keeps this client.
    var direct =
        etcd.members().stream().map(member -> Loopback.url(member.service().port())).toList();
    follow(connected("a", new StoreSettings(direct, "", "")));
    awaitSeen(Map.of());
    int watched = operatorAt(0).watches() == 1 ? 0 : operatorAt(1).watches() == 1 ? 1 : 2;

    etcd.ethernet().isolate("etcd" + watched);
    eventually(() -> operatorAt((watched + 1) % 3).put("/m/k", "majority"));
    awaitSeen(Map.of("/m/k", "majority"));

    etcd.ethernet().rejoin("etcd" + watched);
    killEtcd();
    resumeEtcd();
    eventually(() -> operator.put("/m/k", "restarted"));
    awaitSeen(Map.of("/m/k", "restarted"));
    eventually(
        () ->
            assertThat(IntStream.range(0, 3).mapToLong(i -> operatorAt(i).watches()).sum())
                .isOne());
  }

  @Test
  void aRestoredSnapshotReplacesTheCopyAlthoughItsRevisionIsLower() throws IOException {
    startEtcd(1);
    operator.put("/m/k", "before");
    Path snapshot = takeSnapshot();
    Store store = store("a");
    Mirror mirror = follow(store);
    IntStream.range(0, 10).forEach(i -> store.commit(put("/m/k", "after")));
    long high = mirror.current().revision();

    restore(snapshot);
    awaitSeen(Map.of("/m/k", "before"));
    operator.put("/m/j", "again");

    awaitSeen(Map.of("/m/k", "before", "/m/j", "again"));
    assertThat(mirror.current().revision()).isLessThan(high);
  }
}
