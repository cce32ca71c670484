package rioja.twin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Follows every flow in a dump from scratch, as a check on the twin's incremental verdicts. */
final class NaiveJudge {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final JsonNode dump;
  private final Map<String, String> peers = new HashMap<>();

  /** Channels are named by the port at which they arrive. */
  private final Map<String, Set<String>> dependencies = new HashMap<>();

  private final Set<JsonNode> loopingTargets = new HashSet<>();

  NaiveJudge(String text) throws JsonProcessingException {
    dump = JSON.readTree(text);
    for (JsonNode link : dump.get("links")) {
      peers.put(link.get(0).asText(), link.get(1).asText());
      peers.put(link.get(1).asText(), link.get(0).asText());
    }
    for (JsonNode source : dump.get("endpoints")) {
      for (JsonNode target : dump.get("endpoints")) {
        if (source != target) {
          follow(peers.get(source.get("name").asText() + ":0"), target);
        }
      }
    }
  }

  boolean safe() {
    return dependencies.keySet().stream().noneMatch(channel -> leads(channel, channel));
  }

  boolean newlyUnsafeSince(NaiveJudge before) {
    return !before.loopingTargets.containsAll(loopingTargets)
        || dependencies.keySet().stream()
            .anyMatch(
                held ->
                    after(held).stream()
                        .filter(wanted -> !before.after(held).contains(wanted))
                        .anyMatch(wanted -> wanted.equals(held) || leads(wanted, held)));
  }

  private void follow(String first, JsonNode target) {
    Set<String> seen = new HashSet<>();
    String at = first;
    while (seen.add(at)) {
      End.Pin in = End.Pin.parse(at);
      String next = peers.get(in.device() + ":" + exit(in, target.get("id").asInt()));
      if (next == null) {
        return;
      }
      dependencies.computeIfAbsent(at, channel -> new HashSet<>()).add(next);
      at = next;
    }
    loopingTargets.add(target);
  }

  private int exit(End.Pin in, int id) {
    JsonNode tables = dump.get("tables").path(in.device());
    JsonNode chosen = tables.path(0);
    for (JsonNode table : tables) {
      for (JsonNode ingress : table.path("ingress")) {
        chosen = ingress.asInt() == in.port() ? table : chosen;
      }
    }
    for (JsonNode route : chosen.path("routes")) {
      if (route.get(0).asInt() <= id && id <= route.get(1).asInt()) {
        return route.get(2).asInt();
      }
    }
    return Twin.DROP;
  }

  private Set<String> after(String channel) {
    return dependencies.getOrDefault(channel, Set.of());
  }

  private boolean leads(String from, String to) {
    Set<String> seen = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(after(from));
    while (!open.isEmpty()) {
      String channel = open.pop();
      if (seen.add(channel)) {
        open.addAll(after(channel));
      }
    }
    return seen.contains(to);
  }
}
