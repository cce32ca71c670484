package rioja.system;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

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
}
