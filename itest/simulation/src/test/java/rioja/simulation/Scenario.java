package rioja.simulation;

import java.util.List;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.nms.Pace;
import rioja.nms.report.Happening;
import rioja.role.Timing;
import rioja.twin.Stats;
import rioja.twin.Twin;

/** The base of tests that read like an incident. The referee watches every step of each. */
abstract class Scenario {
  /** With this pace, only events and explicit requests make the manager look. */
  static final Pace NO_SWEEPS = new Pace(3_600_000, 1);

  Rig rig;
  Twin twin;
  Referee referee;
  private Stats mark;

  /** A cold chassis. */
  void build(String hardware, String site) {
    rig = new Rig(hardware, site);
    twin = rig.twin();
    referee = new Referee(rig);
    mark();
  }

  void build(String site) {
    build(site, site);
  }

  /** A chassis that has converged. */
  void bringUp(String site, Pace pace) {
    build(site);
    rig.useSettings(Timing.DEFAULT, pace);
    rig.startAll();
    referee.requireConverged();
    mark();
  }

  void bringUp(String site) {
    bringUp(site, Pace.DEFAULT);
  }

  void mark() {
    mark = twin.stats();
  }

  Stats sinceMark() {
    return twin.stats().since(mark);
  }

  void converge() {
    rig.settle();
    referee.requireConverged();
  }

  Controller primary() {
    return rig.primary().orElseThrow();
  }

  Controller standby() {
    return rig.controller(1 - rig.controllers().indexOf(primary()));
  }

  ChassisView view() {
    return primary().view().orElseThrow();
  }

  DeviceState node(String name) {
    return view().nodes().stream()
        .filter(each -> each.name().text().equals(name))
        .findFirst()
        .orElseThrow()
        .state();
  }

  PortView port(String name) {
    return view().ports().stream()
        .filter(each -> each.port().toString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Each as "kind subject". */
  List<String> alarms() {
    return rig.controllers().stream()
        .flatMap(board -> board.alarms().stream())
        .map(alarm -> alarm.kind() + " " + alarm.subject())
        .toList();
  }

  /** Each as "kind subject". */
  List<String> events() {
    return rig.journal().stream()
        .map((Happening event) -> event.kind() + " " + event.subject())
        .toList();
  }
}
