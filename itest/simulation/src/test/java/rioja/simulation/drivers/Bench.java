package rioja.simulation.drivers;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.driver.cps.CpsDriver;
import rioja.driver.rxs.RxsDriver;
import rioja.driver.standard.StandardDriver;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Chip;
import rioja.lab.twin.InProcessMport;
import rioja.twin.Blueprint;
import rioja.twin.Part;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;

/** One cold switch in the twin, with a controller, two endpoints and the driver that claims it. */
final class Bench {
  static final String SWITCH = "sw";
  static final int OWN_PORT = 3;
  static final int NEAR_PORT = 5;
  static final int FAR_PORT = 15;
  static final List<Integer> PORTS = List.of(OWN_PORT, NEAR_PORT, FAR_PORT);
  static final List<SwitchDriver> DRIVERS =
      List.of(new StandardDriver(), new CpsDriver(), new RxsDriver());

  final Twin twin;
  final InProcessMport mport;
  final IdSize idSize;
  final Registers registers;
  final RegisterMap map;
  final SwitchDriver driver;
  final SwitchChip chip;
  private final SwitchFacts facts;

  Bench(SwitchModel model, IdSize idSize) {
    this(Part.Switch.of(SWITCH, model), idSize);
  }

  Bench(Part.Switch part, IdSize idSize) {
    this.idSize = idSize;
    twin =
        new Twin(
            Blueprint.withIdBits(idSize.bits())
                .add(part)
                .controller("ctl", port(OWN_PORT))
                .payload("near", port(NEAR_PORT))
                .payload("far", port(FAR_PORT))
                .build());
    mport = new InProcessMport(twin, "ctl");
    mport.local().write(Csr.BASE_ID, Csr.baseId(id(0x01)));
    mport
        .local()
        .write(RegisterMap.read(mport.local()).generalControl(), GeneralControl.MASTER_ENABLE);
    registers = mport.remote(idSize.probe(), 0);
    map = RegisterMap.read(registers);

    Identity identity = new Identity(registers.read(Csr.IDENTITY));
    Chip any = new Chip(Chip.STANDARD, null, new TableShape.Flat(idSize.probe()), map);
    driver =
        SwitchDriver.choose(DRIVERS, any, identity, registers.read(Csr.FEATURES)).orElseThrow();
    facts = new SwitchFacts(identity, map, new DeviceId(registers.read(Csr.ROUTE_LIMIT)), idSize);
    chip = through(registers);
  }

  static String port(int number) {
    return SWITCH + ":" + number;
  }

  /** The same switch, reached another way. */
  SwitchChip through(Registers way) {
    return driver.open(way, facts);
  }

  /** An ID of chassis 1. */
  DeviceId id(int lowByte) {
    return new DeviceId(idSize == IdSize.BITS_16 ? 0x100 | lowByte : lowByte);
  }

  List<Setting> routeSettings() {
    return chip.routes().settings(Set.of(id(0x01), id(0x05), DeviceId.SCOUT), PORTS);
  }

  List<Setting> eventSettings() {
    List<Setting> settings = new ArrayList<>(chip.events().deviceSettings());
    PORTS.forEach(port -> settings.addAll(chip.events().portSettings(port)));
    return settings;
  }

  List<Setting> reportSettings() {
    return chip.events().reportTo(id(0x01), OWN_PORT);
  }

  List<Setting> allSettings() {
    return Stream.of(routeSettings(), eventSettings(), reportSettings())
        .flatMap(List::stream)
        .toList();
  }

  /** Writes settings, and then the route back to the controller. */
  void apply(List<Setting> settings) {
    settings.forEach(setting -> setting.writeTo(registers));
    chip.routes().write(id(0x01), Exit.port(OWN_PORT));
  }

  SerialPort serial(int port) {
    return new SerialPort(registers, map, port);
  }

  /** What a manager does after an event. */
  void rearm(int port) {
    chip.events().rearm(port);
    serial(port).clear(serial(port).status());
  }

  /** Where the twin really sends an ID from each port in use. */
  Set<Integer> exitsOf(DeviceId id) {
    return PORTS.stream().map(in -> twin.route(SWITCH, in, id.value())).collect(Collectors.toSet());
  }

  /** The ports named by the port-writes that have come since the last call. */
  List<Integer> reportedPorts() {
    return mport.deliverEvents().stream().map(e -> ((MportEvent.PortWrite) e).port()).toList();
  }

  long cost(Runnable work) {
    long before = twin.stats().maintenance();
    work.run();
    return twin.stats().maintenance() - before;
  }
}
