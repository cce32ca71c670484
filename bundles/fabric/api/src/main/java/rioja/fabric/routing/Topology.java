package rioja.fabric.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;

/** The switches, the links between them that may carry data, and the IDs to be reached. */
public final class Topology {
  /** A switch, with what its table can hold. */
  public record Node(DeviceName name, TableShape shape) {}

  /**
   * A link between two switches.
   *
   * @param weight the cost of crossing it, at least 1
   */
  public record Trunk(PortRef a, PortRef b, int weight) {}

  /**
   * An endpoint.
   *
   * @param port the switch port that leads to it
   * @param management whether every switch must reach it, whichever pairs are wanted
   */
  public record Destination(DeviceId id, PortRef port, boolean management) {}

  private final List<Node> switches;
  private final List<Trunk> trunks;
  private final List<Destination> destinations;
  private final Map<PortRef, PortRef> farEnds = new HashMap<>();
  private final Map<DeviceName, List<PortRef>> trunkPorts = new HashMap<>();

  public Topology(List<Node> switches, List<Trunk> trunks, List<Destination> destinations) {
    this.switches = List.copyOf(switches);
    this.trunks = List.copyOf(trunks);
    this.destinations = List.copyOf(destinations);
    for (Trunk trunk : trunks) {
      farEnds.put(trunk.a(), trunk.b());
      farEnds.put(trunk.b(), trunk.a());
    }
    farEnds.keySet().stream()
        .sorted()
        .forEach(
            port -> trunkPorts.computeIfAbsent(port.device(), n -> new ArrayList<>()).add(port));
    trunkPorts.replaceAll((name, ports) -> List.copyOf(ports));
  }

  public List<Node> switches() {
    return switches;
  }

  public List<Trunk> trunks() {
    return trunks;
  }

  public List<Destination> destinations() {
    return destinations;
  }

  /** The ports of a switch that have a trunk, rising. */
  public List<PortRef> trunkPorts(DeviceName name) {
    return trunkPorts.getOrDefault(name, List.of());
  }

  /** The other end of the trunk at {@code port}. */
  public Optional<PortRef> across(PortRef port) {
    return Optional.ofNullable(farEnds.get(port));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Topology that
        && switches.equals(that.switches)
        && trunks.equals(that.trunks)
        && destinations.equals(that.destinations);
  }

  @Override
  public int hashCode() {
    return Objects.hash(switches, trunks, destinations);
  }
}
