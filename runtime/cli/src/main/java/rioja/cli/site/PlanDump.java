package rioja.cli.site;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.platform.Json;

/**
 * A fabric with its route tables, in the neutral form that route checkers read. The tables are
 * written chassis by chassis, since those of a large region fill tens of megabytes.
 */
final class PlanDump {
  /**
   * A switch.
   *
   * @param ports one more than its highest port in use
   */
  record Switch(DeviceName name, int ports) {}

  record Endpoint(DeviceName name, DeviceId id) {}

  /** Consecutive IDs with one exit. */
  private record Run(int first, int last, int port) {
    Run by(int exit) {
      return new Run(first, last, exit);
    }
  }

  private final Map<ChassisName, Wiring> wirings = new LinkedHashMap<>();
  private final Map<ChassisName, List<Run>> idsOf = new HashMap<>();
  private final List<Topology.Trunk> fibres;
  private final Map<ChassisName, ChassisRoutes> routes;

  PlanDump(
      List<Chassis> chassis, List<Topology.Trunk> fibres, Map<ChassisName, ChassisRoutes> routes) {
    this.fibres = fibres;
    this.routes = routes;
    for (Chassis each : chassis) {
      wirings.put(each.name(), each.wiring());
      idsOf.put(each.name(), ids(each));
    }
  }

  void writeTo(Writer out) throws IOException {
    JsonGenerator json = Json.newMapper().createGenerator(out);
    json.writeStartObject();
    json.writeObjectField("switches", switches());
    json.writeObjectField("endpoints", endpoints());
    json.writeObjectField("links", links());
    json.writeObjectFieldStart("tables");
    for (Map.Entry<ChassisName, Wiring> each : wirings.entrySet()) {
      writeTables(json, each.getValue(), Objects.requireNonNull(routes.get(each.getKey())));
    }
    json.writeEndObject();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private List<Switch> switches() {
    return wirings.values().stream()
        .flatMap(each -> each.switches().stream())
        .map(each -> new Switch(each.name(), Collections.max(each.ports()) + 1))
        .toList();
  }

  private List<Endpoint> endpoints() {
    return wirings.values().stream()
        .flatMap(each -> each.endpoints().stream())
        .map(each -> new Endpoint(each.name(), each.id()))
        .toList();
  }

  private List<List<PortRef>> links() {
    return Stream.concat(
            wirings.values().stream()
                .flatMap(each -> each.links().stream())
                .map(link -> List.of(link.a(), link.b())),
            fibres.stream().map(fibre -> List.of(fibre.a(), fibre.b())))
        .toList();
  }

  private void writeTables(JsonGenerator json, Wiring wiring, ChassisRoutes held)
      throws IOException {
    Map<DeviceName, List<Run>> local = new HashMap<>();
    held.local()
        .exits()
        .forEach(
            (entry, port) -> {
              int id = entry.destination().value();
              local.computeIfAbsent(entry.at(), at -> new ArrayList<>()).add(new Run(id, id, port));
            });
    Map<DeviceName, Map<Integer, List<Run>>> remote = new HashMap<>();
    held.remote()
        .forEach(
            (ingress, to, port) -> {
              List<Run> runs =
                  remote
                      .computeIfAbsent(ingress.device(), at -> new TreeMap<>())
                      .computeIfAbsent(ingress.number(), number -> new ArrayList<>());
              Objects.requireNonNull(idsOf.get(to)).forEach(ids -> runs.add(ids.by(port)));
            });
    for (Device.Switch each : wiring.switches()) {
      json.writeArrayFieldStart(each.name().text());
      writeSwitch(
          json,
          each,
          local.getOrDefault(each.name(), List.of()),
          remote.getOrDefault(each.name(), Map.of()));
      json.writeEndArray();
    }
  }

  private static void writeSwitch(
      JsonGenerator json, Device.Switch chip, List<Run> local, Map<Integer, List<Run>> remote)
      throws IOException {
    if (!chip.chip().shape().perIngress()) {
      List<Run> all = remote.values().stream().flatMap(List::stream).distinct().toList();
      writeTable(json, List.of(), joined(local, all));
      return;
    }
    writeTable(json, List.of(), joined(local, List.of()));
    Map<List<Run>, List<Integer>> alike = new LinkedHashMap<>();
    remote.forEach(
        (port, runs) ->
            alike.computeIfAbsent(joined(local, runs), r -> new ArrayList<>()).add(port));
    for (Map.Entry<List<Run>, List<Integer>> table : alike.entrySet()) {
      writeTable(json, table.getValue(), table.getKey());
    }
  }

  /** A table with no ingress ports serves all that have none of their own. */
  private static void writeTable(JsonGenerator json, List<Integer> ingress, List<Run> runs)
      throws IOException {
    json.writeStartObject();
    if (!ingress.isEmpty()) {
      json.writeObjectField("ingress", ingress);
    }
    json.writeArrayFieldStart("routes");
    for (Run run : runs) {
      json.writeArray(new int[] {run.first(), run.last(), run.port()}, 0, 3);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** The IDs that an entry for a chassis serves: with 16 bits, all that share its high byte. */
  private static List<Run> ids(Chassis chassis) {
    if (chassis.idSize() == IdSize.BITS_16) {
      return List.of(new Run(chassis.number() << 8, chassis.number() << 8 | 0xFF, 0));
    }
    return joined(
        chassis.ids().stream().map(id -> new Run(id.value(), id.value(), 0)).toList(), List.of());
  }

  private static List<Run> joined(List<Run> some, List<Run> others) {
    List<Run> sorted = new ArrayList<>(some);
    sorted.addAll(others);
    sorted.sort(Comparator.comparingInt(Run::first));
    Deque<Run> runs = new ArrayDeque<>();
    for (Run run : sorted) {
      Run open = runs.peekLast();
      boolean continues =
          open != null && open.last() + 1 == run.first() && open.port() == run.port();
      runs.add(continues ? new Run(runs.removeLast().first(), run.last(), run.port()) : run);
    }
    return List.copyOf(runs);
  }
}
