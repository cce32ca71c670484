package rioja.nms.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static rioja.system.FakeBoard.stub;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.driver.cps.CpsDriver;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.network.Overlay;
import rioja.fabric.network.OverlaySource;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Pace;
import rioja.routing.astar.AStarEngine;
import rioja.system.FakeBoard;
import rioja.twin.Stats;
import rioja.twin.Twin;

/** A manager that starts while the networks' bundle is down. */
class WithoutNetworksTest {
  private static final Overlay ISOLATION =
      new Overlay(
          List.of(
              new Overlay.Layer(
                  new NetworkSpec(
                      new NetworkName("secret"),
                      List.of(new DeviceName("c0/s0/ep0"), new DeviceName("c0/s1/ep0")),
                      Bandwidth.parse("1Gbps"),
                      NetworkSpec.DEFAULT_PRIORITY,
                      true),
                  List.of())),
          List.of());

  private final FakeBoard board =
      new FakeBoard(
          FakeBoard.SITE
              .replace("s0: {board: plain,", "s0..2: {board: plain, step: 1,")
              .replace("[sw0:1, s0/a]", "[sw0:1..3, s0..2/a]"));
  private final Twin twin = board.twin();
  private final Tenure tenure = board.firstTerm();
  private Services services;
  private Duty duty;

  @AfterEach
  void stopManager() throws InterruptedException {
    duty.stop();
    services.kept.close();
  }

  @Test
  void itKeepsTheIsolationThatItsPredecessorKnew() throws InterruptedException {
    startManager();
    startNetworks(ISOLATION);
    settle();
    stopManager();
    Stats before = twin.stats();

    startManager();
    settle();

    assertThat(twin.stats().since(before).routeChanges()).isZero();
    assertThat(twin.delivers("c0/s2/ep0", "c0/s0/ep0")).isFalse();
    assertThat(twin.delivers("c0/s1/ep0", "c0/s0/ep0")).isTrue();

    startNetworks(new Overlay(List.of(), ISOLATION.networks()));
    settle();

    assertThat(twin.delivers("c0/s2/ep0", "c0/s0/ep0")).isTrue();
  }

  @Test
  void oneThatNeverKnewTheNetworksWritesNothingUntilItDoes() {
    startManager();

    assertThatThrownBy(this::settle).hasMessageContaining("start the bundles rioja.networks");
    await().until(() -> board.raised().contains("manager-failed"));
    assertThat(twin.stats().maintenance()).isZero();

    startNetworks(Overlay.NONE);
    settle();

    assertThat(twin.delivers("c0/s2/ep0", "c0/s0/ep0")).isTrue();
    assertThat(board.raised()).isEmpty();
  }

  private void startManager() {
    RoleState state =
        new RoleState(new ChassisName("c0"), board.name(), tenure.term(), board.name(), null);
    services = new Services("astar");
    services.role.bind(
        stub(
            ChassisRole.class,
            Map.of("tenure", none -> Optional.of(tenure), "state", none -> state)),
        () -> {});
    services.registry.bind(board.registry(), () -> {});
    services.journal.bind(board, () -> {});
    services.board.bind(board, () -> {});
    services.drivers.add(new CpsDriver());
    services.engines.add(new AStarEngine());
    duty = new Duty(services, Pace.DEFAULT, new Meter());
    duty.start();
  }

  private void startNetworks(Overlay overlay) {
    services.networks.bind(
        stub(OverlaySource.class, Map.of("overlay", none -> Optional.of(overlay))), () -> {});
  }

  private void settle() {
    duty.request(Manager::settle).orTimeout(30, TimeUnit.SECONDS).join();
  }
}
