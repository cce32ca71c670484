package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import rioja.fabric.PortRef;

/** What {@code lab dump} and {@code plan} print. */
record Dump(JsonNode document) {
  Map<String, Integer> ids() {
    return document
        .get("endpoints")
        .valueStream()
        .collect(
            Collectors.toMap(node -> node.get("name").asText(), node -> node.get("id").asInt()));
  }

  /** The ports by which a switch's tables send an ID on. */
  Set<Integer> exits(String at, int id) {
    return document.get("tables").get(at).findValues("routes").stream()
        .flatMap(JsonNode::valueStream)
        .filter(run -> run.get(0).asInt() <= id && id <= run.get(1).asInt())
        .map(run -> run.get(2).asInt())
        .collect(Collectors.toSet());
  }

  /** The exit for a packet that comes in at one port: by that port's table, or the common one. */
  Optional<Integer> exit(PortRef in, int id) {
    JsonNode chosen = MissingNode.getInstance();
    for (JsonNode table : document.get("tables").path(in.device().text())) {
      boolean own = table.path("ingress").valueStream().anyMatch(p -> p.asInt() == in.number());
      if (own || (!table.has("ingress") && chosen.isMissingNode())) {
        chosen = table;
      }
    }
    for (JsonNode run : chosen.path("routes")) {
      if (run.get(0).asInt() <= id && id <= run.get(1).asInt()) {
        return Optional.of(run.get(2).asInt());
      }
    }
    return Optional.empty();
  }

  /** The exit at each end of each link, for each endpoint, however the tables are grouped. */
  Map<String, Optional<Integer>> entries() {
    Map<String, Optional<Integer>> entries = new TreeMap<>();
    for (JsonNode link : document.get("links")) {
      for (JsonNode end : link) {
        PortRef in = PortRef.parse(end.asText());
        ids().forEach((name, id) -> entries.put(in + " to " + name, exit(in, id)));
      }
    }
    return entries;
  }

  /** So many endpoints, with distinct IDs, all reach each other with no dependency cycle. */
  void assertSound(int endpoints) {
    assertThat(ids().values()).hasSize(endpoints).doesNotHaveDuplicates();
    Flows flows = new Flows(this);
    assertThat(flows.deadlocked()).as("channels that can deadlock").isEmpty();
    assertThat(flows.lost()).as("pairs with no route").isZero();
  }
}
