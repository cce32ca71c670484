package rioja.fabric.routing;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/** The exit port of each switch for each ID that it routes. An ID with no entry is dropped. */
public final class RouteTables {
  public static final RouteTables EMPTY = new RouteTables(Map.of());

  /** The place in one switch's table for one ID. */
  public record Entry(DeviceName at, DeviceId destination) {}

  /** An entry with its exit port: the form in which tables are stored and served. */
  public record Route(DeviceName at, DeviceId destination, int port) {}

  private final Map<Entry, Integer> exits;

  public RouteTables(Map<Entry, Integer> exits) {
    this.exits = Collections.unmodifiableMap(new HashMap<>(exits));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static RouteTables of(List<Route> routes) {
    return new RouteTables(
        routes.stream()
            .collect(Collectors.toMap(r -> new Entry(r.at(), r.destination()), Route::port)));
  }

  public Map<Entry, Integer> exits() {
    return exits;
  }

  public Optional<PortRef> exit(DeviceName at, DeviceId destination) {
    return Optional.ofNullable(exits.get(new Entry(at, destination))).map(at::port);
  }

  /** All routes, by switch and then by ID. */
  @JsonValue
  public List<Route> routes() {
    return exits.entrySet().stream()
        .map(e -> new Route(e.getKey().at(), e.getKey().destination(), e.getValue()))
        .sorted(Comparator.comparing(Route::at).thenComparing(Route::destination))
        .toList();
  }

  /**
   * The ports through which a packet leaves each switch from {@code from} on, the last being the
   * destination's. Empty if the tables drop it, lead it astray or make it circle.
   */
  public List<PortRef> path(Topology topology, DeviceName from, Topology.Destination to) {
    List<PortRef> path = new ArrayList<>();
    Optional<PortRef> exit = exit(from, to.id());
    while (exit.isPresent() && path.size() < topology.switches().size()) {
      path.add(exit.get());
      if (exit.get().equals(to.port())) {
        return path;
      }
      exit = exit.flatMap(topology::across).flatMap(next -> exit(next.device(), to.id()));
    }
    return List.of();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RouteTables tables && exits.equals(tables.exits);
  }

  @Override
  public int hashCode() {
    return exits.hashCode();
  }

  @Override
  public String toString() {
    return routes().toString();
  }
}
