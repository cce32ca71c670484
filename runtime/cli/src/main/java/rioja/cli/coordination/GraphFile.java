package rioja.cli.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import rioja.cli.TextFiles;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.ring.CostGraph;
import rioja.ring.NodeName;

/** A cost graph as JSON, where a node's name is a string or a whole number. */
final class GraphFile {
  private static final int MOST_BYTES = 16 << 20;
  private static final Pattern UNNOTICED = Pattern.compile("[\\s\\p{Cf}]|\\.$");

  private final Path file;
  private final Map<NodeName, JsonNode> spellings = new HashMap<>();
  private final Map<String, NodeName> byLook = new HashMap<>();
  private final CostGraph graph;

  GraphFile(Path file) throws IOException {
    this.file = file;
    JsonNode document = parse();
    List<NodeName> roots = new ArrayList<>();
    for (JsonNode root : list(document, "roots")) {
      roots.add(name(root, "root " + (roots.size() + 1)));
    }
    List<CostGraph.Link> links = new ArrayList<>();
    for (JsonNode link : list(document, "links")) {
      links.add(link(link, "link " + (links.size() + 1)));
    }
    graph = new CostGraph(roots, links);
  }

  CostGraph graph() {
    return graph;
  }

  /** The names as the file first gave them, so that numbers stay numbers. */
  List<JsonNode> spell(List<NodeName> names) {
    return names.stream().map(name -> Objects.requireNonNull(spellings.get(name))).toList();
  }

  private JsonNode parse() throws IOException {
    try {
      // From bytes, Jackson skips a byte-order mark.
      return Json.newMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(TextFiles.read(file, MOST_BYTES).getBytes(UTF_8));
    } catch (JsonProcessingException wrong) {
      JsonLocation at = wrong.getLocation();
      String where = at == null ? "" : " at line " + at.getLineNr();
      throw refusal("this is not JSON" + where + ": " + wrong.getOriginalMessage());
    }
  }

  private JsonNode list(JsonNode document, String key) {
    if (!document.path(key).isArray()) {
      throw refusal("it needs a list under \"" + key + "\"");
    }
    return document.path(key);
  }

  private CostGraph.Link link(JsonNode link, String place) {
    if (!link.isArray() || link.size() != 3 || !link.get(2).isNumber()) {
      throw refusal(place + " must be two nodes and a number, such as [\"a\", \"b\", 5]");
    }
    return new CostGraph.Link(
        name(link.get(0), place), name(link.get(1), place), link.get(2).doubleValue());
  }

  private NodeName name(JsonNode node, String place) {
    if (!(node.isTextual() || node.isIntegralNumber()) || node.asText().isBlank()) {
      throw refusal(place + " must name a node by a word or a whole number");
    }
    if (node.asText().chars().anyMatch(Character::isISOControl)) {
      throw refusal(place + " has a name with a control character, such as a tab; remove that");
    }
    NodeName name = new NodeName(node.asText());
    if (spellings.putIfAbsent(name, node) == null) {
      refuseLookAlike(name, place);
    }
    return name;
  }

  /** Routers are not declared, so a slip in a name would quietly add one. */
  private void refuseLookAlike(NodeName name, String place) {
    String folded = Normalizer.normalize(name.text(), Form.NFKC).toLowerCase(Locale.ROOT);
    NodeName earlier = byLook.putIfAbsent(UNNOTICED.matcher(folded).replaceAll(""), name);
    if (earlier != null) {
      throw refusal(
          "%s names %s, which looks like %s; spell them alike, or further apart"
              .formatted(place, name, earlier));
    }
  }

  private RefusedException refusal(String cause) {
    return new RefusedException(RefusedException.Reason.BAD_INPUT, file + ": " + cause);
  }
}
