package rioja.nms.apply;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.routing.RouteTables;
import rioja.nms.access.ReachedSwitch;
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

  /** What makes the ports raise events. */
  public List<Setting> events() {
    List<Setting> settings = new ArrayList<>(chip.events().deviceSettings());
    at.spec().ports().forEach(port -> settings.addAll(chip.events().portSettings(port)));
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
