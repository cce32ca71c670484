package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology;

/** One chassis with a set of routes, installed or planned. */
public final class Interior {
  /**
   * The way of packets for another chassis through this one.
   *
   * @param entries where they enter each switch, and by which port they leave it
   * @param exit the port by which they leave the chassis, or null if they are dropped
   */
  public record Passage(List<Entry> entries, @Nullable PortRef exit) {}

  /** A place in the remote tables, with what it holds. */
  public record Entry(PortRef ingress, ChassisName to, int port) {}

  private final ChassisName name;
  private final Topology topology;
  private final Map<DeviceName, PortRef> senders;
  private final ChassisRoutes routes;
  private final Map<ChassisName, List<Optional<PortRef>>> sendersExits = new HashMap<>();

  /** With the switch port of each endpoint that is routed. */
  public Interior(
      ChassisName name, Topology topology, Map<DeviceName, PortRef> senders, ChassisRoutes routes) {
    this.name = name;
    this.topology = topology;
    this.senders = Collections.unmodifiableMap(new LinkedHashMap<>(senders));
    this.routes = routes;
  }

  public ChassisName name() {
    return name;
  }

  public Topology topology() {
    return topology;
  }

  public Map<DeviceName, PortRef> senders() {
    return senders;
  }

  public ChassisRoutes routes() {
    return routes;
  }

  Interior with(ChassisRoutes planned) {
    return new Interior(name, topology, senders, planned);
  }

  Passage pass(PortRef ingress, ChassisName to) {
    List<Entry> entries = new ArrayList<>();
    PortRef at = ingress;
    OptionalInt port = routes.remote().exit(at, to);
    // A longer walk than this is a loop.
    while (port.isPresent() && entries.size() <= 2 * topology.trunks().size()) {
      entries.add(new Entry(at, to, port.getAsInt()));
      PortRef out = at.device().port(port.getAsInt());
      Optional<PortRef> next = topology.across(out);
      if (next.isEmpty()) {
        return new Passage(entries, out);
      }
      at = next.get();
      port = routes.remote().exit(at, to);
    }
    return new Passage(entries, null);
  }

  /**
   * Where the packets of all senders leave. Remembered, since most views outlast many questions.
   */
  List<Optional<PortRef>> exitsOfSenders(ChassisName to) {
    return sendersExits.computeIfAbsent(
        to,
        any ->
            senders.values().stream()
                .map(port -> Optional.ofNullable(pass(port, to).exit()))
                .distinct()
                .toList());
  }

  /** Whether these routes hold every one of the others. */
  boolean holds(ChassisRoutes others) {
    List<PortRef> differing = new ArrayList<>();
    others
        .remote()
        .forEach(
            (ingress, to, port) -> {
              if (routes.remote().exit(ingress, to).orElse(-1) != port) {
                differing.add(ingress);
              }
            });
    return differing.isEmpty()
        && routes.local().exits().entrySet().containsAll(others.local().exits().entrySet());
  }

  /** What the routes make links wait for, from these fibres on and up to them. */
  Dependencies dependencies(List<Ceiling.End> fibres) {
    Map<PortRef, PortRef> peers = new HashMap<>();
    fibres.forEach(end -> peers.put(end.port(), end.peer()));
    Dependencies graph = new Dependencies();
    for (RouteTables.Route route : routes.local().routes()) {
      PortRef out = route.at().port(route.port());
      topology
          .across(out)
          .flatMap(in -> routes.local().exit(in.device(), route.destination()))
          .ifPresent(next -> graph.add(out, next));
      fibres.stream()
          .filter(end -> end.port().device().equals(route.at()))
          .forEach(end -> graph.add(end.peer(), out));
    }
    routes
        .remote()
        .forEach(
            (ingress, to, port) ->
                topology
                    .across(ingress)
                    .or(() -> Optional.ofNullable(peers.get(ingress)))
                    .ifPresent(from -> graph.add(from, ingress.device().port(port))));
    return graph;
  }
}
