package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.Reading;
import rioja.fabric.region.RouteTask;
import rioja.fabric.registers.Csr;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.nms.Manager;
import rioja.nms.Pace;
import rioja.twin.End;
import rioja.twin.Twin;

/** Routes between chassis, as each chassis lays and repairs them within its charter. */
class RemoteRoutesTest extends RegionScenario {
  @ParameterizedTest
  @CsvSource({"16,false", "16,true", "8,false", "8,true"})
  void aRingIsJoinedExactlyAsTheEngineAdvises(int idBits, boolean mixed) {
    bringUp(RegionSites.ring(idBits, mixed, 4));

    Map<ChassisName, ChassisRoutes> plan = join();

    requireJoined();
    referee.requireNoAlarm();
    plan.forEach(
        (name, advice) -> {
          assertThat(view(name.text()).routes()).isEqualTo(advice.local());
          bridging(name.text())
              .routes()
              .forEach((in, to, out) -> assertThat(advice.remote().exit(in, to)).hasValue(out));
        });
  }

  @ParameterizedTest
  @CsvSource({"16,false", "8,true"})
  void theFlowsOfACutFibreTakeTheOtherAndStayThereWhenItReturns(int idBits, boolean mixed) {
    bringUp(
        RegionSites.of(idBits, mixed, 2, "[c0/sw0:6, c1/sw0:6]", "[c0/sw1:6, c1/sw1:6]"),
        NO_SWEEPS);
    accept("c0", task("c0", "sw0:6 sw1:6", "", "c1 > sw0:6 sw1:6"));
    accept("c1", task("c1", "sw0:6 sw1:6", "", "c0 > sw0:6 sw1:6"));
    requireJoined();
    Map<List<String>, List<End.Pin>> before = referee.paths();
    assertThat(before.values().stream().flatMap(List::stream).map(End.Pin::toString))
        .contains("c0/sw0:6", "c0/sw1:6");

    twin.cut("c0/sw0:6");
    rig.run(1000);
    requireJoined();
    requireIntactPathsKept(before);

    // A ctl0 that sends by the other plane would make a transit once its own fibre is open.
    Map<List<String>, List<End.Pin>> repaired = referee.paths();
    repaired.keySet().removeIf(pair -> pair.get(0).endsWith("ctl0"));
    twin.mend("c0/sw0:6");
    rig.run(1000);
    assertThat(port("c0/sw0:6").state()).isEqualTo(PortView.State.UP);
    assertThat(referee.paths()).containsAllEntriesOf(repaired);
    requireJoined();
  }

  @ParameterizedTest
  @ValueSource(strings = {"c0/sw0:0", "c0/sw1:2", "c0/sw0:3"})
  void aCutInsideIsRepairedWithoutMovingAnIntactFlow(String link) {
    bringUpJoined(RegionSites.pair(16), NO_SWEEPS);
    Map<List<String>, List<End.Pin>> before = referee.paths();

    twin.cut(link);
    rig.run(1000);

    requireJoined();
    requireIntactPathsKept(before);
  }

  @Test
  void localRoutesMakeRoomWhereThatLetsEverySenderKeepToTheCharter() {
    bringUp(RegionSites.pair(16));
    Stream.of("c0/sw0:0", "c0/sw0:1", "c0/sw0:2").forEach(twin::cut);
    rig.settle();
    accept("c1", task("c1", "sw0:6 sw1:6", "", "c0 > sw0:6 sw1:6"));
    assertThat(view().routes().routes())
        .filteredOn(route -> route.at().text().equals("c0/sw0"))
        .map(RouteTables.Route::port)
        .contains(3, 4);

    // Packets from sw0:6 use both links between the planes, and ctl0 needs one to itself.
    accept("c0", task("c0", "sw0:6 sw1:6", "", "c1 > sw1:6"));

    requireJoined();
    assertThat(bridging("c0").cutOff()).isEmpty();
  }

  @Test
  void aSenderThatOnlyAForbiddenTransitCouldServeIsListedAndLocalPairsStayJoined() {
    bringUp(RegionSites.of(16, false, 2, "[c0/sw0:6, c1/sw0:6]", "[c0/sw1:6, c1/sw1:6]"));
    Stream.of("c0/sw0:4", "c0/sw1:0", "c0/sw1:1", "c0/sw1:2").forEach(twin::cut);
    rig.settle();
    accept("c1", task("c1", "sw0:6 sw1:6", "", "c0 > sw0:6 sw1:6"));

    // One link is left between the planes, and packets from sw0:6 need it to reach ctl1.
    accept("c0", task("c0", "sw0:6 sw1:6", "", "c1 > sw1:6"));

    referee.requireConverged();
    assertThat(twin.delivers("c0/ctl1", "c1/s0/ep0")).isTrue();
    assertThat(twin.delivers("c0/s0/ep0", "c1/s0/ep0")).isFalse();
    assertThat(alarm("cut-off", "c0")).endsWith("no route to c1");

    accept("c0", task("c0", "sw0:6 sw1:6", "sw0:6>sw1:6", "c1 > sw1:6"));
    requireJoined();
    assertThat(bridging("c0").cutOff()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"16,true", "8,false"})
  void aNewBoardAndAResetSwitchGetTheirRoutesUnasked(int idBits, boolean mixed) {
    bringUpJoined(RegionSites.ring(idBits, mixed, 3), Pace.DEFAULT);
    Map<List<String>, List<End.Pin>> before = referee.paths();

    twin.pull("c1/s2");
    rig.run(500);
    twin.insert("c1/s2");
    rig.run(500);
    requireJoined();
    twin.reset("c1/s0/sw");
    rig.settle();

    requireJoined();
    before.keySet().removeIf(pair -> pair.stream().anyMatch(end -> end.startsWith("c1/s2")));
    assertThat(referee.paths()).containsAllEntriesOf(before);
  }

  @ParameterizedTest
  @CsvSource({"16,false,0x0205", "16,true,0x0205", "8,false,0x15"})
  void theAuditPutsBackAnEntryThatSomeoneElseChanged(int idBits, boolean mixed, int id) {
    bringUpJoined(RegionSites.ring(idBits, mixed, 3), Pace.DEFAULT);
    Map<List<String>, List<End.Pin>> before = referee.paths();

    twin.setRoute("c0/s0/sw", 0, id, 1);
    rig.settle();

    assertThat(events()).contains("drift c0/s0/sw");
    assertThat(referee.paths()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"16,0x0204,true", "8,0x14,true", "16,0x0204,false", "8,0x14,false"})
  void aChassisThatLeavesTheSiteHasItsEntriesWithdrawn(int idBits, int id, boolean watched) {
    bringUpJoined(RegionSites.pair(idBits), Pace.DEFAULT);
    rig.run(1000);
    assertThat(twin.route("c0/s0/sw", 0, id)).isNotEqualTo(Twin.DROP);

    if (!watched) {
      primary().replaceManager();
    }
    rig.apply(RegionSites.of(idBits, false, 1));
    converge();

    assertThat(twin.route("c0/s0/sw", 0, id)).isEqualTo(Twin.DROP);
    assertThat(bridging("c0").routes()).isEqualTo(RemoteRoutes.EMPTY);
  }

  @Test
  void aChassisWithNoFibrePaysNothingForTheOthers() {
    bringUp(RegionSites.of(8, false, 1));
    long alone = primary().transactions().change();

    bringUp(RegionSites.of(8, false, 3, "[c1/sw0:6, c2/sw0:6]"));

    assertThat(primary().transactions().change()).isEqualTo(alone);
  }

  @Test
  void adviceThatACutHasOvertakenMovesNoRoute() {
    bringUp(RegionSites.pair(16));
    ChassisRoutes advice = join().get(new ChassisName("c0"));
    twin.cut("c0/sw0:0");
    rig.settle();
    mark();

    accept("c0", new RouteTask(bridging("c0").charter(), advice));

    requireJoined();
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void anEightBitSiteGrowsByAChassisWithNoRouteMoved() {
    build(RegionSites.pair(8), RegionSites.of(8, false, 1));
    rig.startAll();
    Map<List<String>, List<End.Pin>> before = referee.paths();

    rig.apply(RegionSites.pair(8));
    rig.startAll();
    join();

    requireJoined();
    assertThat(referee.paths()).containsAllEntriesOf(before);
  }

  @Test
  void aPacketIsFollowedFromChassisToChassis() {
    bringUpJoined(RegionSites.ring(16, true, 3), Pace.DEFAULT);
    DeviceId id = new DeviceId(0x0209);

    Leg first = manager("c0").follow(PortRef.parse("c0/s0/sw:0"), id);
    Leg second = manager("c1").follow(Objects.requireNonNull(first.onward()), id);

    assertThat(Stream.concat(first.hops().stream(), second.hops().stream()))
        .map(hop -> hop.at() + ":" + hop.out())
        .isEqualTo(
            twin.path("c0/s0/ep0", id.value()).stream().skip(1).map(End.Pin::toString).toList());
    assertThat(second).isEqualTo(new Leg(second.hops(), null, null));
    assertThat(manager("c0").follow(PortRef.parse("c0/sw0:7"), id).failure()).contains("no data");
    assertThatThrownBy(() -> manager("c0").follow(PortRef.parse("c0/sw0:6"), new DeviceId(0x0909)))
        .hasMessageContaining("no node of the site");
    assertThatThrownBy(() -> manager("c0").follow(PortRef.parse("c1/sw0:6"), id))
        .hasMessageContaining("no switch port");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void aReadingShowsWhatTheHardwareHoldsAndNotWhatWasMeant(int idBits) {
    bringUpJoined(RegionSites.ring(idBits, true, 3), NO_SWEEPS);
    twin.setRoute("c0/sw0", 1, crew("c0").chassis().ids().last().value(), 4);
    twin.poke("c0/s1/ep0", Csr.BASE_ID, Csr.baseId(new DeviceId(0x77)));

    Reading reading = manager("c0").read();

    assertThat(reading.ids())
        .hasSize(8)
        .contains(new Reading.HeldId(new DeviceName("c0/s1/ep0"), new DeviceId(0x77)));
    assertThat(reading.tables()).hasSize(26);
    for (Reading.Table table : reading.tables()) {
      PortRef in = table.ingress();
      for (DeviceId id : rig.site().chassis().stream().flatMap(c -> c.ids().stream()).toList()) {
        assertThat(exitOf(table, id))
            .isEqualTo(twin.route(in.device().text(), in.number(), id.value()));
      }
    }
  }

  private static int exitOf(Reading.Table table, DeviceId id) {
    return table.runs().stream()
        .filter(run -> run.first().compareTo(id) <= 0 && id.compareTo(run.last()) <= 0)
        .mapToInt(Reading.Run::port)
        .findFirst()
        .orElse(Twin.DROP);
  }

  private Manager manager(String chassis) {
    return crew(chassis).primary().orElseThrow().manager();
  }
}
