package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The settings that Rioja's bundles declare in their Metatype descriptions. Config Admin takes any
 * key, so without this a misspelt one would silently leave its default in force.
 */
final class Metatypes {
  private static final String OURS = "rioja.";

  private final Map<String, List<Key>> keysByPid = new TreeMap<>();

  /** One setting. A needed one has no default. */
  private record Key(String name, String type, boolean list, boolean needed) {
    boolean takes(Object value) {
      if (value instanceof String[]) {
        return list;
      }
      return switch (type) {
        case "Integer" -> value.toString().matches("-?[0-9]{1,9}");
        case "Long" -> value.toString().matches("-?[0-9]{1,18}");
        case "Boolean" -> value.toString().matches("true|false");
        default -> true;
      };
    }
  }

  Metatypes(List<Path> jars) {
    jars.stream().filter(jar -> jar.getFileName().toString().startsWith(OURS)).forEach(this::scan);
  }

  /** Refuses the first wrong setting as a fault of {@code source}. Others' PIDs pass unchecked. */
  void check(Settings settings, Document source) {
    for (String pid : settings.byPid().keySet()) {
      if (pid.startsWith(OURS) && !keysByPid.containsKey(pid)) {
        throw source.fault(pid, "is unknown; this board's features have " + keysByPid.keySet());
      }
    }
    keysByPid.forEach(
        (pid, keys) ->
            check(keys, settings.byPid().getOrDefault(pid, Map.of()), source.object(pid)));
  }

  private static void check(List<Key> keys, Map<String, Object> values, Document source) {
    List<String> names = keys.stream().map(Key::name).toList();
    for (String name : values.keySet()) {
      if (!names.contains(name)) {
        throw source.fault(name, "is unknown; the keys are " + String.join(", ", names));
      }
    }
    for (Key key : keys) {
      Object value = values.get(key.name());
      if (value == null && key.needed()) {
        throw source.fault(key.name(), "is missing");
      }
      if (value != null && !key.takes(value)) {
        throw source.fault(key.name(), "must be one " + key.type());
      }
    }
  }

  private void scan(Path path) {
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith("OSGI-INF/metatype/") && !entry.isDirectory()) {
          SAXParserFactory.newDefaultInstance()
              .newSAXParser()
              .parse(jar.getInputStream(entry), new Description());
        }
      }
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new BadFileException(path.toString(), "is damaged: " + e.getMessage());
    }
  }

  /** Reads a file as bnd writes it: one class of settings, and the PIDs that have it. */
  private final class Description extends DefaultHandler {
    private final List<Key> keys = new ArrayList<>();

    @Override
    public void startElement(String uri, String localName, String element, Attributes its) {
      if (element.equals("AD")) {
        boolean list = its.getValue("cardinality") != null;
        boolean needed =
            its.getValue("default") == null && !"false".equals(its.getValue("required"));
        keys.add(new Key(its.getValue("id"), its.getValue("type"), list, needed));
      } else if (element.equals("Designate") && its.getValue("pid") != null) {
        keysByPid.put(its.getValue("pid"), keys);
      }
    }
  }
}
