package rioja.cluster.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import rioja.platform.Json;

/**
 * Stored records are JSON objects whose first key is the version of their format. Each bundle keeps
 * its own instance, since a shared one would pin the classes of replaced bundles.
 */
public final class RecordFormat {
  /** The format that this release reads and writes. */
  public static final int VERSION = 1;

  private final ObjectMapper mapper = Json.newMapper();

  public String write(Record value) {
    ObjectNode fields = mapper.valueToTree(value);
    return mapper.createObjectNode().put("format", VERSION).setAll(fields).toString();
  }

  /** The record, or nothing if it is damaged or in another format. */
  public <T extends Record> Optional<T> read(String text, Class<T> type) {
    try {
      JsonNode fields = mapper.readTree(text);
      return fields.path("format").asInt() == VERSION
          ? Optional.of(mapper.treeToValue(fields, type))
          : Optional.empty();
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  /** The readable ones of these records. */
  public <T extends Record> List<T> readAll(List<KeyValue> entries, Class<T> type) {
    return entries.stream().flatMap(entry -> read(entry.value(), type).stream()).toList();
  }
}
