package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.Backup;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.cnms.Basis;
import rioja.cnms.Grant;
import rioja.cnms.component.Archive;
import rioja.cnms.component.Candidacy;
import rioja.cnms.component.Engines;
import rioja.cnms.component.Instance;
import rioja.cnms.component.Services;
import rioja.cnms.plan.Ceiling;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RemoteRoutes;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.records.StoredRegion;

/** The CNMS's election, fence and records. */
class RegionRecordsTest extends ChassisRig {
  private static final WantedRoute ROUTE =
      new WantedRoute(new DeviceName("c1/ep"), new DeviceName("c0/ep"));

  private Candidacy candidacy(String board) {
    return candidacy(board, store(board));
  }

  private Candidacy candidacy(String board, Store store) {
    Candidacy candidacy =
        own(new Candidacy(store, new BoardName(board), "address of " + board, () -> {}));
    eventually(
        () -> {
          candidacy.stand();
          assertThat(operator.list("/CNMS/")).containsValue("address of " + board);
        });
    return candidacy;
  }

  private static Candidacy.Mandate elected(Candidacy candidacy) {
    eventually(() -> assertThat(candidacy.stand()).isPresent());
    return candidacy.stand().orElseThrow();
  }

  private Instance instance(Controller board) {
    Store store = store(board.name + "/cnms");
    Peers nobody =
        new Peers() {
          @Override
          public <Q extends Record, A extends Record> CompletableFuture<A> call(
              BoardName to, Method<Q, A> method, Q request, Duration deadline) {
            return CompletableFuture.failedFuture(new NoAnswerException("nobody listens"));
          }
        };
    var services =
        new Services(
            board.name,
            store,
            board.sites,
            board.records,
            own(new StoredRegion(board.clerk, store)),
            board.journal,
            nobody);
    Instance instance = own(new Instance(services, new Engines("balanced")));
    instance.start();
    eventually(() -> assertThat(operator.list("/CNMS/")).containsValue(board.address()));
    return instance;
  }

  @Test
  void theLowestNumberIsActiveAndAReturningBoardDisplacesNobody() {
    operator.put("/rioja/cnms/rank", "{\"format\":1,\"rank\":8}");
    Candidacy nine = candidacy("w0");
    Candidacy ten = candidacy("w1");
    var directory = own(new StoredRegion(ctl0.clerk, store("reader")));
    assertThat(elected(nine).term()).isEqualTo(9);
    assertThat(ten.stand()).isEmpty();
    eventually(
        () ->
            assertThat(directory.active())
                .contains(new CnmsInstance(9, new BoardName("w0"), "address of w0")));

    nine.close();
    assertThat(elected(ten).term()).isEqualTo(10);

    assertThat(candidacy("w0").stand()).isEmpty();
    assertThat(operator.list("/CNMS/"))
        .isEqualTo(Map.of("/CNMS/10", "address of w1", "/CNMS/11", "address of w0"));
    eventually(
        () ->
            assertThat(directory.instances())
                .extracting(CnmsInstance::rank)
                .containsExactly(10L, 11L));

    killEtcd();
    eventually(() -> assertThat(directory.active()).isEmpty());
    eventually(() -> assertThat(ten.stand()).isEmpty());
  }

  @Test
  void aSuccessorReadsTheRecordsAndItsPredecessorCanWriteNoMore() {
    ctl0.lead(1).sites.apply("site", "text", 0);
    Store store = store("w0");
    Candidacy first = candidacy("w0", store);
    Candidacy second = candidacy("w1");
    Guard fence = elected(first).fence();
    Archive deposed = new Archive(store, fence);
    List<Grant> grants = IntStream.range(0, 254).mapToObj(RegionRecordsTest::grant).toList();
    Basis basis = new Basis("digest", List.of());
    deposed.store(grants);
    deposed.conclude(basis, List.of());

    operator.delete("/CNMS/1");

    assertRefused(
        RefusedException.Reason.NOT_PRIMARY,
        "no longer the active CNMS",
        () -> deposed.store(List.of(grant(300))));
    assertThatThrownBy(() -> ctl0.sites.setRouteWanted(ROUTE, true, fence))
        .isInstanceOf(RefusedException.class);
    assertThat(ctl0.sites.routes()).isEmpty();
    eventually(() -> assertThat(first.stand()).isEmpty());
    Archive successor = new Archive(store, elected(second).fence());
    assertThat(successor.grants()).containsExactlyInAnyOrderElementsOf(grants);
    assertThat(successor.basis()).contains(basis);
    successor.store(List.of(grant(0)));
    assertThat(successor.basis()).isEmpty();
  }

  @Test
  void routesReachEveryBoardOutlastEtcdAndComeBackFromABackup() throws IOException {
    ctl0.lead(1).sites.apply("site", "text", 0);
    ctl1.standBy();
    Guard fence = elected(candidacy("w0")).fence();
    Backup without = ctl0.sites.backup();

    ctl1.sites.setRouteWanted(ROUTE, true, fence);
    eventually(() -> assertThat(ctl0.sites.routes()).containsExactly(ROUTE));
    Backup with = ctl0.sites.backup();
    ctl0.sites.restore(without, 1);
    assertThat(ctl0.sites.routes()).isEmpty();
    ctl0.sites.restore(with, 1);

    loseData();
    resumeEtcd();
    eventually(
        () ->
            assertThat(operator.list("/rioja/site/").get("/rioja/site/current")).contains("c1/ep"));
  }

  @Test
  void aViewCarriesItsBridgingAndOneChangeWritesOneRecord() {
    var region = own(new StoredRegion(ctl1.clerk, store("reader")));
    RegionRecords.ViewFeed feed = own(region.follow(Samples.C0, () -> {}));
    ctl0.lead(1).records.publish(bridged(4));
    ctl0.flush();
    assertThat(feed.fresh()).contains(bridged(4));
    Map<String, String> before = new HashMap<>(operator.list("/rioja/views/"));

    ctl0.records.publish(bridged(5));

    eventually(() -> assertThat(feed.latest()).contains(bridged(5)));
    Map<String, String> changed = new HashMap<>(operator.list("/rioja/views/"));
    changed.entrySet().removeAll(before.entrySet());
    assertThat(changed).containsOnlyKeys("/rioja/views/c0/remote/c0/sw1");
  }

  @Test
  void onlyTheActiveInstanceServesAndClosingItHandsOver() {
    ctl0.lead(1).sites.apply("site", "text", 0);
    ctl0.records.publish(Samples.view(1, "", 2));
    ctl1.standBy();
    Instance first = instance(ctl0);
    Instance second = instance(ctl1);

    assertThat(first.settle().join().settled()).isTrue();
    assertThat(first.check(Duration.ofSeconds(1)).join().silent()).containsExactly(Samples.C0);
    assertThatThrownBy(second.state()::join).hasMessageContaining("c0/ctl1 is not the active CNMS");

    first.close();
    eventually(
        () -> assertThat(ctl1.events("cnms-active")).contains("is the active CNMS in term 2"));
    eventually(() -> assertThat(second.views().join()).containsExactly(Samples.view(1, "", 2)));
    assertThat(operator.list("/rioja/cnms/"))
        .containsOnlyKeys("/rioja/cnms/rank", "/rioja/cnms/instances/2");
  }

  private static Grant grant(int n) {
    PortRef in = PortRef.parse("c" + n + "/sw0:1");
    PortRef out = PortRef.parse("c" + n + "/sw0:2");
    return new Grant(
        new ChassisName("c" + n),
        n,
        new Ceiling(List.of(new Ceiling.End(in, Samples.PORT)), List.of(new Transit(in, out))));
  }

  /** A chassis among 253 others, in which one switch sends them all to one port. */
  private static ChassisView bridged(int exit) {
    List<ChassisName> others =
        IntStream.range(1, 254).mapToObj(n -> new ChassisName("c" + n)).toList();
    List<PortRef> fibres = List.of(Samples.PORT);
    List<Crossing> crossings =
        others.stream()
            .map(
                to -> new Crossing(to, null, fibres, List.of(new Crossing.Outlet(Samples.PORT, 2))))
            .toList();
    RemoteRoutes routes =
        RemoteRoutes.of(
            List.of(
                new RemoteRoutes.Route(PortRef.parse("c0/sw0:0"), 3, others),
                new RemoteRoutes.Route(PortRef.parse("c0/sw1:0"), exit, others)));
    Charter charter =
        new Charter(7, fibres, List.of(new Transit(Samples.PORT, Samples.PORT)), crossings);
    ChassisView plain = Samples.view(1, "", 4);
    return new ChassisView(
        plain.chassis(),
        plain.term(),
        1,
        plain.slots(),
        plain.nodes(),
        plain.switches(),
        plain.ports(),
        plain.routes(),
        new Bridging(charter, routes, others.subList(0, 1)));
  }
}
