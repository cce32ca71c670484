package rioja.twin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes what the switches hold, and the links and endpoints that data can use. */
final class Dump {
  /** IDs from {@code first} to {@code last} that share an exit. */
  private record Run(int first, int last, int exit) {}

  private Dump() {}

  static String of(Fabric fabric) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    ArrayNode switches = root.putArray("switches");
    ArrayNode endpoints = root.putArray("endpoints");
    ArrayNode links = root.putArray("links");
    ObjectNode tables = root.putObject("tables");
    int[] ids = fabric.watch.everAssigned();
    for (Device device : new TreeMap<>(fabric.devices).values()) {
      if (device instanceof Switch chip) {
        switches.addObject().put("name", chip.name).put("ports", chip.ports.length);
        addTables(tables.putArray(chip.name), chip, ids);
      } else if (device instanceof Endpoint endpoint && listed(endpoint.port)) {
        endpoints.addObject().put("name", endpoint.name).put("id", endpoint.assignedId);
      }
      Arrays.stream(device.ports).forEach(port -> addLink(links, port));
    }
    return root.toString();
  }

  private static boolean listed(Port port) {
    return port.dataPeer != null
        && !(port.device instanceof Endpoint endpoint
            && endpoint.assignedId == Endpoint.UNASSIGNED);
  }

  private static void addLink(ArrayNode links, Port port) {
    Port far = port.dataPeer;
    if (far != null && listed(port) && listed(far)) {
      String near = port.pin().toString();
      if (near.compareTo(far.pin().toString()) < 0) {
        links.addArray().add(near).add(far.pin().toString());
      }
    }
  }

  /** The table that most ingress ports share comes first, and names no ports. */
  private static void addTables(ArrayNode tables, Switch chip, int[] ids) {
    Map<List<Run>, List<Integer>> sharers =
        IntStream.range(0, chip.ports.length)
            .filter(port -> !chip.lacks(port))
            .boxed()
            .collect(
                Collectors.groupingBy(
                    port -> runs(chip, port, ids), LinkedHashMap::new, Collectors.toList()));
    List<Map.Entry<List<Run>, List<Integer>>> commonFirst = new ArrayList<>(sharers.entrySet());
    commonFirst.sort(Comparator.comparingInt(table -> -table.getValue().size()));
    for (Map.Entry<List<Run>, List<Integer>> each : commonFirst) {
      ObjectNode table = tables.addObject();
      if (tables.size() > 1) {
        each.getValue().forEach(table.putArray("ingress")::add);
      }
      ArrayNode routes = table.putArray("routes");
      each.getKey().forEach(run -> routes.addArray().add(run.first).add(run.last).add(run.exit));
    }
  }

  private static List<Run> runs(Switch chip, int ingress, int[] ids) {
    List<Run> runs = new ArrayList<>();
    for (int id : ids) {
      int exit = chip.exit(ingress, id);
      Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
      if (last != null && last.exit == exit && last.last == id - 1) {
        runs.set(runs.size() - 1, new Run(last.first, id, exit));
      } else if (exit != Switch.NOWHERE) {
        runs.add(new Run(id, id, exit));
      }
    }
    return runs;
  }
}
