package rioja.nms.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static rioja.system.FakeBoard.stub;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.driver.cps.CpsDriver;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.Term;
import rioja.fabric.network.Overlay;
import rioja.fabric.network.OverlaySource;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.lab.twin.InProcessMport;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Pace;
import rioja.routing.astar.AStarEngine;
import rioja.system.FakeBoard;

/** The manager's thread, under a role that the test decides. */
class DutyTest {
  private final FakeBoard board = new FakeBoard();
  private final Services services = new Services("astar");
  private final Duty duty = new Duty(services, Pace.DEFAULT, new Meter());
  private volatile Optional<Tenure> tenure = Optional.empty();

  static Stream<Error> errors() {
    return Stream.of(new StackOverflowError(), new AssertionError(), new NoClassDefFoundError());
  }

  @BeforeEach
  void standBy() {
    RoleState state = new RoleState(new ChassisName("c0"), board.name(), Term.NONE, null, null);
    services.role.bind(
        stub(ChassisRole.class, Map.of("tenure", none -> tenure, "state", none -> state)),
        () -> {});
    services.registry.bind(board.registry(), () -> {});
    services.journal.bind(board, () -> {});
    services.networks.bind(
        stub(OverlaySource.class, Map.of("overlay", none -> Optional.of(Overlay.NONE))), () -> {});
    services.drivers.add(new CpsDriver());
    services.engines.add(new AStarEngine());
    duty.start();
    assertStandsBy();
  }

  @AfterEach
  void stop() throws InterruptedException {
    duty.stop();
  }

  @Test
  void aSpareLeadsByTheSiteInForceThoughItsOldOneHadTheSameNumber() {
    board.replaceSite(FakeBoard.SITE.replace("0x10", "0x20"));

    assertThat(lead().nodes()).map(NodeView::id).contains(new DeviceId(0x0120));
  }

  @ParameterizedTest
  @MethodSource("errors")
  void anErrorFailsItsRequestAndRaisesAnAlarmUntilAFreshManagerReports(Error error) {
    leadWithAnAlarm();

    assertThatThrownBy(
            () ->
                ask(
                    (manager, reply) -> {
                      throw error;
                    }))
        .hasMessageContaining("the manager failed");

    // A fresh manager may clear it before anybody sees it raised.
    await().until(() -> board.cleared().contains("manager-failed"));
    ask(Manager::settle);
    assertThat(board.cleared()).containsExactly("manager-failed");
  }

  @Test
  void theEndOfATenureClearsNoAlarmOfTheFabric() {
    leadWithAnAlarm();

    resign();

    assertThat(board.cleared()).isEmpty();
  }

  @Test
  void aTermThatResumesWhileTheRecordsAreAwayStartsFromItsLastView() {
    ChassisView last = lead();
    Tenure suspended = tenure.orElseThrow();

    resign();

    assertThat(services.inheritance(suspended)).contains(last);
  }

  @Test
  void aCutLinkIsSeenToBeforeTheRequestsThatWait() {
    lead();
    CompletableFuture<Void> queued = new CompletableFuture<>();
    CompletableFuture<Void> holding = new CompletableFuture<>();
    duty.<Void>request(
        (manager, reply) -> {
          holding.complete(null);
          queued.join();
        });
    holding.join();

    duty.<Void>request(
        (manager, reply) -> {
          board.twin().cut("c0/sw0:1");
          ((InProcessMport) tenure.orElseThrow().mport()).deliverEvents();
        });
    CompletableFuture<ChassisView> seen =
        duty.request((manager, reply) -> reply.complete(services.latestView(true).orElseThrow()));
    queued.complete(null);

    assertThat(seen.orTimeout(10, TimeUnit.SECONDS).join().nodes())
        .filteredOn(node -> node.state() == DeviceState.ONLINE)
        .map(node -> node.name().text())
        .containsExactly("c0/ctl0");
  }

  private void leadWithAnAlarm() {
    board.twin().setSilent("c0/s0/ep0", true);
    lead();
    assertThat(board.raised()).containsExactly("unresponsive");
  }

  private ChassisView lead() {
    tenure = Optional.of(board.firstTerm());
    duty.wake();
    await().until(duty::leading);
    return ask(Manager::settle);
  }

  private void resign() {
    tenure = Optional.empty();
    await()
        .until(
            () -> {
              duty.wake();
              return !duty.leading();
            });
    assertStandsBy();
  }

  private void assertStandsBy() {
    assertThatThrownBy(() -> ask(Manager::settle)).hasMessageContaining("not the primary");
  }

  private ChassisView ask(BiConsumer<Manager, CompletableFuture<ChassisView>> work) {
    return duty.request(work).orTimeout(10, TimeUnit.SECONDS).join();
  }
}
