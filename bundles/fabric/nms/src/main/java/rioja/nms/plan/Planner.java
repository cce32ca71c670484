package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Turn;

/**
 * Decides which turns an engine may use, and checks what it makes of them.
 *
 * <p>The turns that working routes take stay permitted, so nothing has to be remembered between
 * managers: the tables themselves say it. Only if some pair cannot be joined beside them are they
 * given up for plain up/down turns, with the root that changes the fewest entries.
 */
public final class Planner {
  private static final int ROOTS_TRIED = 8;

  private final RoutingEngine engine;
  private final Topology topology;
  private final RouteTables installed;
  private final Set<DeviceName> sources = new HashSet<>();

  private Planner(RoutingEngine engine, Topology topology, RouteTables installed) {
    this.engine = engine;
    this.topology = topology;
    this.installed = installed;
    topology.destinations().forEach(each -> sources.add(each.port().device()));
  }

  /**
   * Tables that join all pairs of a connected topology with no dependency cycle.
   *
   * @throws BlockedException if the engine finds none
   */
  public static RouteTables plan(RoutingEngine engine, Topology topology, RouteTables installed) {
    return new Planner(engine, topology, installed).plan();
  }

  private RouteTables plan() {
    List<DeviceName> roots = UpDown.roots(topology).stream().limit(ROOTS_TRIED).toList();
    List<List<Turn>> inUse = neededPaths(installed).stream().map(this::turnsOf).distinct().toList();
    for (DeviceName root : roots) {
      Optional<RouteTables> keepingAll = attempt(inUse, root);
      if (keepingAll.isPresent()) {
        return keepingAll.get();
      }
    }
    return roots.stream()
        .flatMap(root -> attempt(List.of(), root).stream())
        .min(Comparator.comparingLong(this::entriesChanged))
        .orElseThrow(
            () ->
                new BlockedException(
                    "routing-failed",
                    "the routing engine '%s' finds no complete, deadlock-free tables"
                        .formatted(engine.name())));
  }

  private Optional<RouteTables> attempt(List<List<Turn>> kept, DeviceName root) {
    TurnGraph permitted = new TurnGraph(topology);
    kept.forEach(permitted::addIfSafe);
    UpDown.turns(topology, root).forEach(turn -> permitted.addIfSafe(List.of(turn)));
    RouteTables tables =
        engine.route(
            new RoutingRequest(topology, RoutingRequest.ALL_PAIRS, permitted.turns(), installed));
    boolean complete = neededPaths(tables).stream().noneMatch(List::isEmpty);
    return complete && keepsTo(permitted.turns(), tables) ? Optional.of(tables) : Optional.empty();
  }

  /** Engines can be replaced, so guarantee 2 does not rest on their word. */
  private boolean keepsTo(Set<Turn> permitted, RouteTables tables) {
    return tables.exits().entrySet().stream()
        .allMatch(
            entry ->
                topology
                    .across(entry.getKey().at().port(entry.getValue()))
                    .flatMap(in -> turnAfter(in, entry.getKey().destination(), tables))
                    .map(permitted::contains)
                    .orElse(true));
  }

  private Optional<Turn> turnAfter(PortRef in, DeviceId destination, RouteTables tables) {
    return tables
        .exit(in.device(), destination)
        .filter(out -> topology.across(out).isPresent())
        .map(out -> new Turn(in.device(), in.number(), out.number()));
  }

  /** The path for each switch and destination that needs one; empty where it does not arrive. */
  private List<List<PortRef>> neededPaths(RouteTables tables) {
    List<List<PortRef>> paths = new ArrayList<>();
    for (Destination destination : topology.destinations()) {
      for (Topology.Node node : topology.switches()) {
        if (destination.management() || sources.contains(node.name())) {
          paths.add(tables.path(topology, node.name(), destination));
        }
      }
    }
    return paths;
  }

  private List<Turn> turnsOf(List<PortRef> path) {
    List<Turn> turns = new ArrayList<>();
    for (int hop = 1; hop < path.size() - 1; hop++) {
      PortRef in = topology.across(path.get(hop - 1)).orElseThrow();
      turns.add(new Turn(in.device(), in.number(), path.get(hop).number()));
    }
    return turns;
  }

  private long entriesChanged(RouteTables tables) {
    return installed.exits().entrySet().stream()
        .filter(entry -> !entry.getValue().equals(tables.exits().get(entry.getKey())))
        .count();
  }
}
