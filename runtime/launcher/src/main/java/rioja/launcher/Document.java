package rioja.launcher;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object in a file, read strictly. The launcher uses Jackson's small reader, because the
 * container loads the large one again as a bundle.
 */
final class Document {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 1024 * 1024;

  private final Path file;
  private final String place;
  private final Map<?, ?> members;

  private Document(Path file, String place, Map<?, ?> members) {
    this.file = file;
    this.place = place;
    this.members = members;
  }

  /** Reads a file that may have no other keys than {@code format} and these. */
  static Document read(Path file, List<String> keys) {
    if (!(parse(file) instanceof Map<?, ?> members)) {
      throw new BadFileException(file.toString(), "must hold one JSON object");
    }
    Document document = new Document(file, "", members);
    if (!Integer.valueOf(FORMAT).equals(members.get("format"))) {
      throw document.fault("format", "must be " + FORMAT + ", the one that this release reads");
    }
    for (String key : document.keys()) {
      if (!key.equals("format") && !keys.contains(key)) {
        throw document.fault(key, "is unknown; the keys are format, " + String.join(", ", keys));
      }
    }
    return document;
  }

  List<String> keys() {
    return members.keySet().stream().map(String::valueOf).toList();
  }

  /** The object at a key, or an empty one. */
  Document object(String key) {
    if (valueOr(key, Map.of()) instanceof Map<?, ?> inner) {
      return new Document(file, place + key + "/", inner);
    }
    throw fault(key, "must be an object");
  }

  /** The list of strings at a key, or an empty one. */
  List<String> strings(String key) {
    if (valueOr(key, List.of()) instanceof List<?> items
        && items.stream().allMatch(String.class::isInstance)) {
      return items.stream().map(String.class::cast).toList();
    }
    throw fault(key, "must be a list of strings");
  }

  /** The value at a key, as a type that Config Admin takes. */
  Object setting(String key) {
    Object value = members.get(key);
    if (value instanceof List<?>) {
      return strings(key).toArray(String[]::new);
    }
    if (value instanceof String || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Integer || value instanceof Long || value instanceof Double) {
      return value;
    }
    throw fault(key, "must be a string, a number, true, false or a list of strings");
  }

  BadFileException fault(String key, String cause) {
    return new BadFileException(file.toString(), "'" + place + key + "' " + cause);
  }

  private @Nullable Object valueOr(String key, Object absent) {
    return members.containsKey(key) ? members.get(key) : absent;
  }

  private static @Nullable Object parse(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadFileException(file.toString(), "no such file");
    }
    if (file.toFile().length() > MAX_BYTES) {
      throw new BadFileException(file.toString(), "is larger than the limit of 1 MiB");
    }
    try (JsonParser parser = JSON.std.createParser(file.toFile())) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      Object value = JSON.std.anyFrom(parser);
      return parser.nextToken() == null ? value : null;
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new BadFileException(file + line, e.getOriginalMessage());
    } catch (IOException e) {
      throw new BadFileException(file.toString(), "cannot be read: " + e.getMessage());
    }
  }
}
