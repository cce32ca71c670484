package rioja.bench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.platform.Json;

/**
 * Where the data of each ordered pair of endpoints goes, according to one of the twin's dumps. It
 * takes no manager's word, and uses none of a manager's code.
 */
final class Traffic {
  private static final ObjectMapper JSON = Json.newMapper();

  record Endpoint(DeviceName name, int id) {}

  /** Each route is a first ID, a last ID and an exit. */
  record Table(@Nullable List<Integer> ingress, List<List<Integer>> routes) {}

  record Dump(
      List<Endpoint> endpoints, List<List<PortRef>> links, Map<String, List<Table>> tables) {}

  private record Pair(DeviceName from, DeviceName to) {}

  private final Dump dump;
  private final Map<PortRef, PortRef> farEnds = new HashMap<>();

  /** For each pair that is joined, the ports that its data leaves by, from the sender's own on. */
  private final Map<Pair, List<PortRef>> paths = new HashMap<>();

  private Traffic(Dump dump) {
    this.dump = dump;
    for (List<PortRef> link : dump.links()) {
      farEnds.put(link.get(0), link.get(1));
      farEnds.put(link.get(1), link.get(0));
    }
    for (Endpoint from : dump.endpoints()) {
      for (Endpoint to : dump.endpoints()) {
        if (!from.equals(to)) {
          follow(from, to).ifPresent(path -> paths.put(new Pair(from.name(), to.name()), path));
        }
      }
    }
  }

  static Traffic in(String dump) {
    return new Traffic(parse(dump));
  }

  /** Whether this many endpoints all reach each other. Most dumps that fail do so cheaply. */
  static boolean joins(int endpoints, String text) {
    Dump dump = parse(text);
    return dump.endpoints().size() == endpoints
        && new Traffic(dump).paths.size() == endpoints * (endpoints - 1);
  }

  /** The most pairs on one direction of a link between two switches. */
  long maxLinkLoad() {
    return paths.values().stream()
        .flatMap(path -> path.stream().limit(path.size() - 1L).skip(1))
        .collect(Collectors.groupingBy(port -> port, Collectors.counting()))
        .values()
        .stream()
        .max(Long::compare)
        .orElse(0L);
  }

  /** The pairs whose path has lost a link by the later dump. */
  long brokenPairs(Traffic later) {
    return paths.values().stream().filter(path -> !later.hasLinksOf(path)).count();
  }

  /** The pairs whose path still has all its links in the later dump, but is not taken there. */
  long intactPairsMoved(Traffic later) {
    return paths.entrySet().stream()
        .filter(pair -> later.hasLinksOf(pair.getValue()))
        .filter(pair -> !pair.getValue().equals(later.paths.get(pair.getKey())))
        .count();
  }

  private boolean hasLinksOf(List<PortRef> path) {
    return farEnds.keySet().containsAll(path);
  }

  private Optional<List<PortRef>> follow(Endpoint from, Endpoint to) {
    List<PortRef> path = new ArrayList<>();
    PortRef out = from.name().port(0);
    while (out != null && farEnds.containsKey(out) && !path.contains(out)) {
      path.add(out);
      PortRef in = farEnds.get(out);
      if (in.device().equals(to.name())) {
        return Optional.of(path);
      }
      out = exit(in, to.id());
    }
    return Optional.empty();
  }

  private @Nullable PortRef exit(PortRef in, int id) {
    List<List<Integer>> routes = List.of();
    // The table that names no ports comes first, and serves those that no other names.
    for (Table table : dump.tables().getOrDefault(in.device().text(), List.of())) {
      if (table.ingress() == null || table.ingress().contains(in.number())) {
        routes = table.routes();
      }
    }
    for (List<Integer> route : routes) {
      if (route.get(0) <= id && id <= route.get(1)) {
        return in.device().port(route.get(2));
      }
    }
    return null;
  }

  private static Dump parse(String text) {
    try {
      return JSON.readValue(text, Dump.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
