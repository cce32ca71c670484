package rioja.simulation.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static rioja.simulation.drivers.Bench.FAR_PORT;
import static rioja.simulation.drivers.Bench.NEAR_PORT;
import static rioja.simulation.drivers.Bench.OWN_PORT;
import static rioja.simulation.drivers.Bench.PORTS;
import static rioja.simulation.drivers.Bench.SWITCH;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;

/** What every switch driver must do, on each chip of the twin and in both ID sizes. */
@ParameterizedClass(name = "{0}, {1}")
@MethodSource("chips")
class DriverContractTest {
  private static final String FAR_LINK = Bench.port(FAR_PORT);

  private final SwitchModel model;
  private final Bench bench;
  private final RouteTable routes;
  private final DeviceId probe;

  DriverContractTest(SwitchModel model, IdSize idSize) {
    this.model = model;
    bench = new Bench(model, idSize);
    routes = bench.chip.routes();
    probe = idSize.probe();
  }

  static Stream<Arguments> chips() {
    return Stream.of(SwitchModel.values())
        .flatMap(model -> Stream.of(IdSize.values()).map(size -> Arguments.of(model, size)));
  }

  @Test
  void theChipIsClaimedByItsOwnFamilysDriver() {
    assertThat(model.name()).startsWithIgnoringCase(bench.driver.name());
  }

  @Test
  void theProbeIdCanBeSteeredOnASwitchStraightFromReset() {
    for (int exit : List.of(NEAR_PORT, FAR_PORT)) {
      routes.write(probe, Exit.port(exit));
      assertThat(bench.exitsOf(probe)).containsExactly(exit);
      assertThat(routes.read(OWN_PORT, probe)).isEqualTo(Exit.port(exit));
    }
  }

  @Test
  void anEntryForAnotherChassisThatWasNeverWrittenReadsAsTheDropThatItIs() {
    bench.apply(bench.routeSettings());

    assertThat(bench.exitsOf(abroad(0))).containsExactly(Twin.DROP);
    assertThat(routes.readRemote(NEAR_PORT, abroad(0))).isEqualTo(Exit.DROP);
  }

  @Test
  void anEntryForAnotherChassisHoldsForOneIngressPortIfTheShapeSaysSo() {
    bench.apply(bench.routeSettings());

    routes.writeRemote(NEAR_PORT, abroad(0), Exit.port(FAR_PORT));

    int elsewhere = routes.shape().perIngress() ? Twin.DROP : FAR_PORT;
    boolean shared = routes.remoteEntry(abroad(0)).equals(routes.remoteEntry(abroad(1)));
    assertThat(exit(NEAR_PORT, abroad(0))).isEqualTo(FAR_PORT);
    assertThat(exit(OWN_PORT, abroad(0))).isEqualTo(elsewhere);
    assertThat(exit(NEAR_PORT, abroad(1))).isEqualTo(shared ? FAR_PORT : Twin.DROP);
    assertThat(routes.readRemote(NEAR_PORT, routes.remoteEntry(abroad(0))))
        .isEqualTo(Exit.port(FAR_PORT));

    routes.writeRemote(FAR_PORT, abroad(0), Exit.port(OWN_PORT));
    routes.dropRemote(abroad(0));
    assertThat(bench.exitsOf(abroad(0))).containsExactly(Twin.DROP);
  }

  @Test
  void entriesForOtherChassisLeaveTheLocalScoutAndProbeEntriesAlone() {
    bench.apply(bench.routeSettings());
    List<DeviceId> local = List.of(bench.id(0x05), DeviceId.SCOUT, probe);
    local.forEach(id -> routes.write(id, Exit.port(NEAR_PORT)));
    List<DeviceId> others =
        bench.idSize == IdSize.BITS_16
            ? Stream.of(0x0205, 0x02FE, 0xFEFF).map(DeviceId::new).toList()
            : List.of(abroad(0), new DeviceId(0xFD));

    for (DeviceId id : others) {
      routes.writeRemote(OWN_PORT, id, Exit.port(FAR_PORT));
      assertThat(exit(OWN_PORT, id)).isEqualTo(FAR_PORT);
      routes.dropRemote(id);
    }

    local.forEach(id -> assertThat(bench.exitsOf(id)).containsExactly(NEAR_PORT));
  }

  @Test
  void everyIdHasAnExitOfItsOwnWhichProbingAndSettingsLeaveAlone() {
    bench.apply(bench.routeSettings());
    Random random = new Random(7);
    Map<DeviceId, Integer> wanted = new TreeMap<>();
    IntStream.rangeClosed(0x02, 0xFF)
        .mapToObj(low -> low == 0xFE ? DeviceId.SCOUT : bench.id(low))
        .filter(id -> !id.equals(probe))
        .forEach(id -> wanted.put(id, PORTS.get(random.nextInt(PORTS.size()))));
    assertThat(routes.shape().holds(wanted.keySet())).isTrue();

    wanted.forEach((id, exit) -> routes.write(id, Exit.port(exit)));
    routes.write(probe, Exit.port(0));
    bench.apply(bench.allSettings());

    wanted.put(probe, 0);
    wanted.forEach(
        (id, exit) -> {
          assertThat(bench.exitsOf(id)).as("the exits of %s", id).containsExactly(exit);
          assertThat(routes.read(FAR_PORT, id)).isEqualTo(Exit.port(exit));
        });
  }

  @Test
  void anIdWhoseRouteWasWithdrawnOrNeverWrittenIsDropped() {
    bench.apply(bench.routeSettings());
    routes.write(bench.id(0x05), Exit.port(NEAR_PORT));
    routes.write(bench.id(0x05), Exit.DROP);

    assertThat(routes.read(OWN_PORT, bench.id(0x05))).isEqualTo(Exit.DROP);
    assertThat(bench.exitsOf(bench.id(0x05))).containsExactly(Twin.DROP);
    assertThat(bench.exitsOf(bench.id(0x06))).containsExactly(Twin.DROP);
  }

  @Test
  void aReadShowsWhatEachIngressPortReallyDoes() {
    bench.apply(bench.routeSettings());
    DeviceId id = bench.id(0x05);
    routes.write(id, Exit.port(NEAR_PORT));
    bench.twin.setRoute(SWITCH, FAR_PORT, id.value(), OWN_PORT);

    assertThat(routes.read(FAR_PORT, id)).isEqualTo(Exit.port(OWN_PORT));
    assertThat(routes.read(OWN_PORT, id))
        .isEqualTo(Exit.port(routes.shape().perIngress() ? NEAR_PORT : OWN_PORT));
  }

  @Test
  void aRouteAccessIsOneTransactionUnlessItNeedsASelection() {
    int expected = model == SwitchModel.STANDARD ? 3 : 1;
    assertThat(bench.cost(() -> routes.write(bench.id(0x05), Exit.DROP))).isEqualTo(expected);
    assertThat(bench.cost(() -> routes.read(OWN_PORT, bench.id(0x05)))).isEqualTo(expected);
  }

  @Test
  void settingsHoldOnceWrittenAndThroughEventsButNotAfterAReset() {
    List<Setting> settings = bench.allSettings();
    bench.apply(settings);
    bench.twin.cut(FAR_LINK);
    bench.rearm(FAR_PORT);
    assertThat(settings).allMatch(setting -> setting.holdsIn(bench.registers));

    bench.twin.reset(SWITCH);
    assertThat(settings)
        .anyMatch(s -> (bench.twin.peek(SWITCH, s.readAt().get(0)) & s.mask()) != s.value());
  }

  @Test
  void settingsLeaveEachPortsGateAsItWas() {
    bench.serial(NEAR_PORT).setGate(PortGate.OPEN);
    bench.serial(FAR_PORT).setGate(PortGate.LOCKED);
    bench.apply(bench.allSettings());

    assertThat(PORTS.stream().map(port -> bench.serial(port).gate()))
        .containsExactly(PortGate.MAINTENANCE, PortGate.OPEN, PortGate.LOCKED);
  }

  @Test
  void eachLinkChangeIsReportedOnceThePortIsRearmed() {
    bench.apply(bench.allSettings());
    for (int round = 0; round < 3; round++) {
      bench.twin.cut(FAR_LINK);
      assertThat(bench.reportedPorts()).as("link down").containsExactly(FAR_PORT);
      bench.rearm(FAR_PORT);
      bench.twin.mend(FAR_LINK);
      assertThat(bench.reportedPorts()).as("link up").containsExactly(FAR_PORT);
      bench.rearm(FAR_PORT);
    }
  }

  @Test
  void clearingThePendingBitAloneDoesNotRearm() {
    bench.apply(bench.allSettings());
    bench.twin.cut(FAR_LINK);
    bench.twin.mend(FAR_LINK);
    assertThat(bench.reportedPorts()).containsExactly(FAR_PORT);

    bench.serial(FAR_PORT).clear(bench.serial(FAR_PORT).status());
    bench.twin.cut(FAR_LINK);
    assertThat(bench.reportedPorts()).isEmpty();
  }

  @Test
  void nothingIsReportedWithoutTheEventSettings() {
    bench.apply(bench.routeSettings());
    bench.apply(bench.reportSettings());
    bench.twin.cut(FAR_LINK);
    bench.rearm(FAR_PORT);
    bench.twin.mend(FAR_LINK);
    assertThat(bench.reportedPorts()).isEmpty();
  }

  @Test
  void thePortResetFreesALockedOutControllerAndKeepsTheRoutes() {
    assumeTrue(bench.chip.portResetCommand().isPresent());
    bench.apply(bench.allSettings());
    int control = bench.map.portRegister(OWN_PORT, 0x5C);
    bench.twin.poke(SWITCH, control, PortGate.LOCKED.applyTo(bench.twin.peek(SWITCH, control)));

    Registers local = bench.mport.local();
    new SerialPort(local, RegisterMap.read(local), 0)
        .linkRequest(bench.chip.portResetCommand().getAsInt());

    assertThat(PortGate.of(bench.twin.peek(SWITCH, control))).isNotEqualTo(PortGate.LOCKED);
    assertThat(bench.exitsOf(bench.id(0x01))).containsExactly(OWN_PORT);
  }

  /** An ID of another chassis. */
  private DeviceId abroad(int number) {
    return new DeviceId((bench.idSize == IdSize.BITS_16 ? 0x0200 : 0x40) + number);
  }

  private int exit(int ingress, DeviceId id) {
    return bench.twin.route(Bench.SWITCH, ingress, id.value());
  }
}
