package rioja.cli.site;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables.Route;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;

/** A fabric with its route tables, in the neutral form that route checkers read. */
record PlanDump(
    List<Switch> switches,
    List<Endpoint> endpoints,
    List<List<PortRef>> links,
    Map<String, List<RouteList>> tables) {

  /**
   * A switch.
   *
   * @param ports one more than its highest port in use
   */
  record Switch(DeviceName name, int ports) {}

  record Endpoint(DeviceName name, DeviceId id) {}

  /** A table that serves every ingress port. */
  record RouteList(List<Run> routes) {}

  /** Consecutive IDs with one exit. */
  record Run(int first, int last, int port) {
    @JsonValue
    List<Integer> triple() {
      return List.of(first, last, port);
    }
  }

  /** Builds a dump from routes that come in the order of their IDs within each switch. */
  static PlanDump of(List<Wiring> wirings, List<Route> routes) {
    List<Device.Switch> switches =
        wirings.stream().flatMap(each -> each.switches().stream()).toList();
    Map<DeviceName, List<Route>> bySwitch =
        routes.stream().collect(Collectors.groupingBy(Route::at));
    Map<String, List<RouteList>> tables = new HashMap<>();
    for (Device.Switch each : switches) {
      tables.put(each.name().text(), List.of(runs(bySwitch.getOrDefault(each.name(), List.of()))));
    }
    return new PlanDump(
        switches.stream()
            .map(each -> new Switch(each.name(), Collections.max(each.ports()) + 1))
            .toList(),
        wirings.stream()
            .flatMap(each -> each.endpoints().stream())
            .map(each -> new Endpoint(each.name(), each.id()))
            .toList(),
        wirings.stream()
            .flatMap(each -> each.links().stream())
            .map(link -> List.of(link.a(), link.b()))
            .toList(),
        tables);
  }

  private static RouteList runs(List<Route> routes) {
    Deque<Run> runs = new ArrayDeque<>();
    for (Route route : routes) {
      int id = route.destination().value();
      Run open = runs.peekLast();
      boolean continues = open != null && open.last() == id - 1 && open.port() == route.port();
      runs.add(new Run(continues ? runs.removeLast().first() : id, id, route.port()));
    }
    return new RouteList(List.copyOf(runs));
  }
}
