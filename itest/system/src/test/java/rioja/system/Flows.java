package rioja.system;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rioja.fabric.PortRef;

/**
 * Follows a packet between every two endpoints of a dump, through the table of each ingress port.
 * It shares no code with the managers or the twin.
 */
final class Flows {
  private final Dump dump;
  private final Map<String, String> peers = new HashMap<>();
  private final Map<String, Set<String>> waitsFor = new HashMap<>();
  private final Set<List<String>> joined = new HashSet<>();
  private final Map<String, Integer> ids;

  Flows(Dump dump) {
    this.dump = dump;
    ids = dump.ids();
    for (JsonNode link : dump.document().get("links")) {
      peers.put(link.get(0).asText(), link.get(1).asText());
      peers.put(link.get(1).asText(), link.get(0).asText());
    }
    ids.keySet().forEach(from -> ids.keySet().forEach(to -> follow(from, to)));
  }

  boolean joins(String from, String to) {
    return joined.contains(List.of(from, to));
  }

  long lost() {
    return (long) ids.size() * (ids.size() - 1) - joined.size();
  }

  /** Peels off the channels that wait for none. Those that remain are in or before a cycle. */
  Set<String> deadlocked() {
    Set<String> left = new HashSet<>(waitsFor.keySet());
    for (boolean peeled = true; peeled; ) {
      peeled = left.removeIf(channel -> Collections.disjoint(left, waitsFor.get(channel)));
    }
    return left;
  }

  /** A channel is named by the port at which it arrives. A loop shows as a cycle too. */
  private void follow(String from, String to) {
    Set<String> passed = new HashSet<>();
    String channel = from.equals(to) ? null : peers.get(from + ":0");
    while (channel != null && passed.add(channel)) {
      PortRef in = PortRef.parse(channel);
      if (ids.containsKey(in.device().text())) {
        if (in.device().text().equals(to)) {
          joined.add(List.of(from, to));
        }
        return;
      }
      String next =
          dump.exit(in, ids.get(to)).map(out -> peers.get(in.device() + ":" + out)).orElse(null);
      if (next != null) {
        waitsFor.computeIfAbsent(channel, any -> new HashSet<>()).add(next);
      }
      channel = next;
    }
  }
}
