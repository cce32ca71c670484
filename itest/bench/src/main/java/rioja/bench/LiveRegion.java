package rioja.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import rioja.client.Https;
import rioja.client.RiojaClient;
import rioja.cluster.region.RegionState;
import rioja.fabric.ChassisName;
import rioja.http.documents.ChangeOptions;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Child;
import rioja.lab.host.LabException;
import rioja.lab.host.Loopback;
import rioja.lab.twin.Blueprints;
import rioja.platform.RefusedException;
import rioja.site.SiteFiles;
import rioja.twin.Stats;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

/**
 * A region too large for a lab: etcd with its default limits, the twin, and {@link RegionBoards}.
 */
final class LiveRegion implements AutoCloseable {
  private static final String FILE = "region.json";
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final Duration LOOK = Duration.ofMillis(250);
  private static final Duration QUIET = Duration.ofSeconds(2);

  /**
   * What a change cost.
   *
   * @param seconds until the CNMS said that every chassis had confirmed its part
   */
  record Cost(double seconds, EtcdWrites etcd, Stats fabric) {}

  private final DualStars fabric;
  private final TwinServer twin;
  private final EtcdCluster etcd;
  private final RegionBoards boards;
  private final RiojaClient client;

  LiveRegion(Path home, DualStars fabric) throws IOException {
    this.fabric = fabric;
    twin = TwinServer.start(new Twin(Blueprints.of(new SiteFiles().read(FILE, fabric.json()))));
    // Twice as many boards would spend two cores on little but their leases.
    twin.run(
        held -> IntStream.range(0, fabric.chassis()).forEach(c -> held.pull("c" + c + "/ctl1")));
    etcd = new EtcdCluster(Files.createDirectories(home), 1);
    boards = new RegionBoards(home, fabric.chassis(), etcdUrl(), twin.port());
    client = boards.client();
  }

  /** Starts the processes, and once all are idle, applies the site to the cold fabric. */
  Cost bringUp() {
    etcd.members().forEach(member -> member.process().start());
    etcd.awaitHealthy();
    boards.start();
    await(
        "every board to reach etcd",
        () -> EtcdKeys.list(etcdUrl(), Https.NONE, "/rioja/peers/").size() == boards.count());
    await("the API", () -> client.status().etcdReachable());
    quietWrites();
    return cost(
        () -> {
          client.site().apply(FILE, fabric.json(), ChangeOptions.DEFAULT);
          awaitRouted(fabric.fibres().size());
        });
  }

  /** Does something to one chassis, which then leaves so many fibres open in the region. */
  Cost disturb(String chassis, Consumer<Twin> event, int openFibres) {
    return cost(
        () -> {
          twin.run(event);
          client.chassis(new ChassisName(chassis)).settle(LIMIT);
          awaitRouted(openFibres);
        });
  }

  /** The ordered pairs of fitted endpoints that the twin's tables do not join. */
  long unjoinedPairs() {
    List<String> endpoints = twin.call(Twin::endpoints);
    // Sender by sender, since the boards wait meanwhile.
    return endpoints.stream()
        .mapToLong(
            from ->
                twin.call(
                    held ->
                        endpoints.stream()
                            .filter(to -> !to.equals(from) && !held.delivers(from, to))
                            .count()))
        .sum();
  }

  Stats stats() {
    return twin.call(Twin::stats);
  }

  long cnmsPid() {
    return boards.cnms().pid().orElseThrow(() -> new LabException("the CNMS has ended"));
  }

  @Override
  public void close() {
    boards.close();
    etcd.close();
    twin.close();
  }

  private Cost cost(Runnable change) {
    EtcdWrites writes = EtcdWrites.at(etcdUrl());
    Stats stats = stats();
    long start = System.nanoTime();
    change.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Cost(seconds, quietWrites().since(writes), stats().since(stats));
  }

  /** etcd's counts, once they have stood still for a while. */
  private EtcdWrites quietWrites() {
    await(
        "the writes to etcd to cease",
        () -> {
          EtcdWrites before = EtcdWrites.at(etcdUrl());
          Stopwatch.rest(QUIET);
          return before.equals(EtcdWrites.at(etcdUrl()));
        });
    return EtcdWrites.at(etcdUrl());
  }

  private void awaitRouted(int openFibres) {
    await(
        "the region to be routed over " + openFibres + " fibres",
        () -> {
          RegionState state = client.cnms().state();
          return state.settled()
              && state.unrouted().isEmpty()
              && state.chassis().stream().noneMatch(RegionState.Member::silent)
              && state.fibres().stream()
                      .filter(fibre -> fibre.state() == RegionState.Fibre.State.OPEN)
                      .count()
                  == openFibres;
        });
  }

  private void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!holds(condition)) {
      for (Child process : boards.processes()) {
        if (process.state() == Child.State.DEAD) {
          throw new LabException(process.name() + " ended: " + Child.lastWords(process.log()));
        }
      }
      if (System.nanoTime() - deadline > 0) {
        throw new LabException("gave up after " + LIMIT.toMinutes() + " min waiting for " + what);
      }
      Stopwatch.rest(LOOK);
    }
  }

  private static boolean holds(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (RefusedException e) {
      if (e.reason() == RefusedException.Reason.UNAVAILABLE) {
        return false;
      }
      throw e;
    }
  }

  /** Past the lab's relay, which would only cost time. */
  private URI etcdUrl() {
    return Loopback.url(etcd.members().get(0).service().port());
  }
}
