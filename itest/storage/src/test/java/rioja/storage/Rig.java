package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Health;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.platform.BoardName;
import rioja.store.EtcdStore;
import rioja.store.StoreSettings;

/** Gives a test its own etcd and clients, and ends them afterwards. */
abstract class Rig {
  @TempDir Path home;
  EtcdCluster etcd;

  /** Reaches the first member past the store under test, and past any cut. */
  Operator operator;

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .ignoreExceptionsInstanceOf(StoreException.class)
        .untilAsserted(assertion);
  }

  static Transaction put(String key, String value, Guard... guards) {
    return new Transaction(List.of(guards), List.of(new Write.Put(key, value)));
  }

  static Map<String, String> values(Snapshot snapshot) {
    return snapshot.entries().values().stream()
        .collect(Collectors.toMap(KeyValue::key, KeyValue::value));
  }

  static LeaseId granted(Lease lease) {
    var id = new AtomicReference<LeaseId>();
    eventually(() -> assertThat(lease.id()).hasValueSatisfying(id::set));
    return id.get();
  }

  @AfterEach
  void endAll() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  void startEtcd(int members) {
    startEtcd(members, Map.of());
  }

  void startEtcd(int members, Map<String, String> settings) {
    etcd = own(new EtcdCluster(home, members));
    etcd.members().forEach(member -> member.process().environment().putAll(settings));
    operator = operatorAt(0);
    resumeEtcd();
  }

  Operator operatorAt(int member) {
    return new Operator(etcd.members().get(member).service().port());
  }

  void killEtcd() {
    processes().forEach(Child::kill);
  }

  void resumeEtcd() {
    processes().forEach(Child::start);
    etcd.awaitHealthy();
  }

  /** Copies the data of a cluster of one, which is stopped meanwhile. */
  Path takeSnapshot() throws IOException {
    killEtcd();
    Path snapshot = home.resolve("snapshot");
    try (Stream<Path> files = Files.walk(data())) {
      for (Path file : files.toList()) {
        Files.copy(file, snapshot.resolve(data().relativize(file)));
      }
    }
    resumeEtcd();
    return snapshot;
  }

  void restore(Path snapshot) throws IOException {
    loseData();
    Files.move(snapshot, data());
    resumeEtcd();
  }

  void loseData() throws IOException {
    killEtcd();
    Files.move(data(), Files.createTempDirectory(home, "lost").resolve("data"));
  }

  /** A connected store whose cable is pulled by isolating the station of its name. */
  EtcdStore store(String name) {
    return connected(name, new StoreSettings(endpoints(name), "", ""));
  }

  List<URI> endpoints(String station) {
    return etcd.members().stream()
        .map(member -> Loopback.url(etcd.ethernet().connect(station, member.service())))
        .toList();
  }

  EtcdStore connected(String name, StoreSettings settings) {
    EtcdStore store = own(new EtcdStore(new BoardName(name), settings));
    awaitState(store, Health.State.CONNECTED);
    return store;
  }

  static void awaitState(Store store, Health.State state) {
    eventually(() -> assertThat(store.health().state()).isEqualTo(state));
  }

  private Path data() {
    return home.resolve("etcd0");
  }

  private Stream<Child> processes() {
    return etcd.members().stream().map(EtcdCluster.Member::process);
  }
}
