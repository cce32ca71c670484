package rioja.simulation.network;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;

/**
 * Judges logical networks by a dump of the twin's tables and the list of accepted networks. It
 * shares no code with the product. Each check gives its faults as sentences, and none if all is
 * well. One direction of a link is named by the port that it leaves, such as {@code c0/sw0:3}.
 */
public final class NetworkJudge {
  /** What two lanes of 5 Gbaud carry, in bits a second. */
  public static final long USUAL_CAPACITY = 8_000_000_000L;

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * A network that was accepted.
   *
   * @param active false if it is degraded, and then only its isolation is judged
   */
  public record Network(
      String name, List<String> members, long bitsPerSecond, boolean isolated, boolean active) {
    public Network {
      members = List.copyOf(members);
    }

    public static Network of(NetworkSpec spec, boolean active) {
      return new Network(
          spec.name().text(),
          spec.members().stream().map(DeviceName::text).toList(),
          spec.bandwidth().bitsPerSecond(),
          spec.isolated(),
          active);
    }
  }

  private record Pair(String from, String to) {}

  private final Tables tables;
  private final ToLongFunction<String> capacity;

  /** The capacity is in bits a second, of the link that leaves a port. */
  public NetworkJudge(JsonNode dump, ToLongFunction<String> capacity) {
    tables = new Tables(dump);
    this.capacity = capacity;
  }

  /** Reads what {@code lab dump} prints. */
  public static NetworkJudge of(String dump, ToLongFunction<String> capacity) {
    try {
      return new NetworkJudge(JSON.readTree(dump), capacity);
    } catch (JsonProcessingException unreadable) {
      throw new IllegalArgumentException("this is no dump", unreadable);
    }
  }

  /** All but {@link #unjoined}, which needs to know the routing policy. */
  public List<String> faults(Collection<Network> networks) {
    return Stream.of(disconnected(networks), overbooked(networks), leaks(networks), cycles())
        .flatMap(List::stream)
        .toList();
  }

  /** The member pairs of active networks that do not reach each other. */
  public List<String> disconnected(Collection<Network> networks) {
    List<String> faults = new ArrayList<>();
    for (Network network : networks) {
      pairs(network.members())
          .filter(pair -> network.active() && !delivers(pair.from(), pair.to()))
          .forEach(
              pair ->
                  faults.add(
                      "in %s, %s does not reach %s"
                          .formatted(network.name(), pair.from(), pair.to())));
    }
    return faults;
  }

  /** The links of which the active networks may ask more than they carry. */
  public List<String> overbooked(Collection<Network> networks) {
    List<String> faults = new ArrayList<>();
    loads(networks)
        .forEach(
            (exit, load) -> {
              if (load > capacity.applyAsLong(exit)) {
                faults.add(
                    "the link from %s is overbooked: %d of %d bits a second"
                        .formatted(exit, load, capacity.applyAsLong(exit)));
              }
            });
    return faults;
  }

  /**
   * What the active networks may ask of each link, on the paths that packets take: a network's
   * bandwidth for each member that sends across it, or for each that receives, if those are fewer.
   */
  public Map<String, Long> loads(Collection<Network> networks) {
    Map<String, Long> loads = new TreeMap<>();
    for (Network network : networks.stream().filter(Network::active).toList()) {
      Map<String, List<Pair>> crossing = new HashMap<>();
      for (Pair pair : pairs(network.members()).toList()) {
        path(pair.from(), pair.to())
            .forEach(exit -> crossing.computeIfAbsent(exit, any -> new ArrayList<>()).add(pair));
      }
      crossing.forEach(
          (exit, pairs) -> {
            long senders = pairs.stream().map(Pair::from).distinct().count();
            long receivers = pairs.stream().map(Pair::to).distinct().count();
            loads.merge(exit, network.bitsPerSecond() * Math.min(senders, receivers), Long::sum);
          });
    }
    return loads;
  }

  /** The pairs that reach each other although an isolated network stands between them. */
  public List<String> leaks(Collection<Network> networks) {
    return pairs(endpoints())
        .filter(pair -> areKeptApart(networks, pair.from(), pair.to()))
        .filter(pair -> delivers(pair.from(), pair.to()))
        .map(pair -> "%s reaches %s through an isolation".formatted(pair.from(), pair.to()))
        .toList();
  }

  /** The pairs that ordinary routes should join and no network keeps apart, yet are not joined. */
  public List<String> unjoined(Collection<Network> networks, BiPredicate<String, String> ordinary) {
    return pairs(endpoints())
        .filter(pair -> ordinary.test(pair.from(), pair.to()))
        .filter(pair -> !areKeptApart(networks, pair.from(), pair.to()))
        .filter(pair -> !delivers(pair.from(), pair.to()))
        .map(pair -> "%s has lost its ordinary route to %s".formatted(pair.from(), pair.to()))
        .toList();
  }

  /** Names the channels in or before a loop or a dependency cycle, over all pairs of endpoints. */
  public List<String> cycles() {
    Map<String, Set<String>> waitsFor = new HashMap<>();
    for (Pair pair : pairs(endpoints()).toList()) {
      List<String> exits = path(pair.from(), pair.to());
      for (int hop = 1; hop < exits.size(); hop++) {
        waitsFor.computeIfAbsent(exits.get(hop - 1), any -> new HashSet<>()).add(exits.get(hop));
      }
    }
    Set<String> left = new TreeSet<>(waitsFor.keySet());
    for (boolean peeled = true; peeled; ) {
      peeled = left.removeIf(each -> Collections.disjoint(left, waitsFor.getOrDefault(each, left)));
    }
    return left.isEmpty() ? List.of() : List.of("these channels can deadlock: " + left);
  }

  /** Those that have an ID and a link that carries data, by name. */
  public Set<String> endpoints() {
    return tables.endpoints();
  }

  public boolean delivers(String from, String to) {
    return tables.follow(from, to).arrives();
  }

  /**
   * The ports that a packet leaves, as far as it gets. A loop ends with the port that it repeats.
   */
  public List<String> path(String from, String to) {
    return tables.follow(from, to).exits();
  }

  private static boolean areKeptApart(Collection<Network> networks, String from, String to) {
    return networks.stream()
            .anyMatch(
                each ->
                    each.isolated() && each.members().contains(from) != each.members().contains(to))
        && !isController(from)
        && !isController(to);
  }

  private static boolean isController(String endpoint) {
    return endpoint.endsWith("/ctl0") || endpoint.endsWith("/ctl1");
  }

  private static Stream<Pair> pairs(Collection<String> names) {
    return names.stream()
        .flatMap(
            from -> names.stream().filter(to -> !to.equals(from)).map(to -> new Pair(from, to)));
  }
}
