package rioja.simulation.network;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Follows packets through a dump. One direction of a link is named by the port that it leaves. */
final class Tables {
  /** The ports that a packet leaves, until it arrives, is dropped or has gone round a loop. */
  record Path(List<String> exits, boolean arrives) {}

  private final Map<String, Integer> ids = new TreeMap<>();
  private final Map<String, String> peers = new HashMap<>();

  /** By ingress port, or by switch for the table that serves all other ports. */
  private final Map<String, JsonNode> routes = new HashMap<>();

  Tables(JsonNode dump) {
    for (JsonNode endpoint : dump.path("endpoints")) {
      ids.put(endpoint.path("name").asText(), endpoint.path("id").asInt());
    }
    for (JsonNode link : dump.path("links")) {
      peers.put(link.path(0).asText(), link.path(1).asText());
      peers.put(link.path(1).asText(), link.path(0).asText());
    }
    for (Map.Entry<String, JsonNode> chip : dump.path("tables").properties()) {
      for (JsonNode table : chip.getValue()) {
        if (!table.has("ingress")) {
          routes.putIfAbsent(chip.getKey(), table.path("routes"));
        }
        for (JsonNode port : table.path("ingress")) {
          routes.putIfAbsent(chip.getKey() + ":" + port.asInt(), table.path("routes"));
        }
      }
    }
  }

  Set<String> endpoints() {
    return Collections.unmodifiableSet(ids.keySet());
  }

  Path follow(String from, String to) {
    List<String> exits = new ArrayList<>();
    Integer id = ids.get(to);
    String exit = from + ":0";
    String ingress = peers.get(exit);
    while (id != null && ingress != null) {
      exits.add(exit);
      if (exits.indexOf(exit) < exits.size() - 1) {
        break;
      }
      String device = ingress.substring(0, ingress.lastIndexOf(':'));
      Optional<Integer> port = exitOf(device, ingress, id);
      if (port.isEmpty()) {
        return new Path(exits, device.equals(to));
      }
      exit = device + ":" + port.get();
      ingress = peers.get(exit);
    }
    return new Path(exits, false);
  }

  private Optional<Integer> exitOf(String device, String ingress, int id) {
    JsonNode runs = routes.getOrDefault(ingress, routes.get(device));
    if (runs != null) {
      for (JsonNode run : runs) {
        if (run.path(0).asInt() <= id && id <= run.path(1).asInt()) {
          return Optional.of(run.path(2).asInt());
        }
      }
    }
    return Optional.empty();
  }
}
