package rioja.nms.apply;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.registers.PortGate;
import rioja.fabric.routing.RouteTables;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;

/** Everything that a switch must hold besides its routes and gates. */
public record SwitchSetup(Template template, ReachedSwitch at, SwitchChip chip) {
  /** Every setting, for the audit. */
  public List<Setting> all(RouteTables routes) {
    return Stream.of(
            chip.routes().settings(template.tableIds(), at.spec().ports()),
            events(),
            reporting(routes))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Turns events on in a cold switch; the audit reads them back. Where a setting shares a port's
   * control register the gate opens in the same write, which saves two transactions a port.
   */
  public void arm(Fabric fabric, Navigator navigator) {
    Set<Integer> opening =
        at.spec().ports().stream()
            .filter(port -> fabric.port(at.name().port(port)).orElseThrow().leadsToData())
            .map(port -> navigator.port(at, port).controlOffset())
            .collect(Collectors.toSet());
    for (Setting setting : events()) {
      Setting written =
          opening.contains(setting.offset())
              ? Setting.bits(
                  setting.offset(),
                  setting.mask() | PortGate.MASK,
                  PortGate.OPEN.applyTo(setting.value()))
              : setting;
      written.writeTo(navigator.to(at));
    }
    rearmIdlePorts(fabric);
  }

  /** Turns on the events that a switch in service lacks. */
  public void armNewPorts(Fabric fabric, Navigator navigator) {
    if (Verified.ensure(navigator.to(at), events())) {
      rearmIdlePorts(fabric);
    }
  }

  /** A link that was up earlier has left its event latched, which would swallow the next. */
  private void rearmIdlePorts(Fabric fabric) {
    template.wiredPorts(at.spec()).stream()
        .filter(port -> !fabric.port(at.name().port(port)).orElseThrow().up())
        .forEach(chip.events()::rearm);
  }

  /** What makes the wired ports raise events. A cable at any other is left for a sweep to find. */
  private List<Setting> events() {
    List<Setting> settings = new ArrayList<>(chip.events().deviceSettings());
    template
        .wiredPorts(at.spec())
        .forEach(port -> settings.addAll(chip.events().portSettings(port)));
    return settings;
  }

  /** What sends those events to this controller, along its route. */
  public List<Setting> reporting(RouteTables routes) {
    DeviceId self = template.self().id();
    return routes
        .exit(at.name(), self)
        .map(exit -> chip.events().reportTo(self, exit.number()))
        .orElse(List.of());
  }
}
