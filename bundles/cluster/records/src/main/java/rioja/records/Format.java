package rioja.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import rioja.cluster.store.KeyValue;
import rioja.platform.Json;

/** Records and local files are JSON objects whose first key is the version of their format. */
final class Format {
  static final int VERSION = 1;

  private static final ObjectMapper MAPPER = Json.newMapper();

  private Format() {}

  static String write(Record value) {
    ObjectNode fields = MAPPER.valueToTree(value);
    return MAPPER.createObjectNode().put("format", VERSION).setAll(fields).toString();
  }

  /** The record, or nothing if it is damaged or in another format. */
  static <T extends Record> Optional<T> read(String text, Class<T> type) {
    try {
      JsonNode fields = MAPPER.readTree(text);
      return fields.path("format").asInt() == VERSION
          ? Optional.of(MAPPER.treeToValue(fields, type))
          : Optional.empty();
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  /** The readable ones of these records. */
  static <T extends Record> List<T> readAll(List<KeyValue> entries, Class<T> type) {
    return entries.stream().flatMap(entry -> read(entry.value(), type).stream()).toList();
  }
}
