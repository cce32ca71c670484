package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
  private final Border border;
  private final Topology topology;
  private final RouteTables installed;
  private final Set<DeviceName> sources = new HashSet<>();

  Planner(RoutingEngine engine, Border border, RouteTables installed) {
    this.engine = engine;
    this.border = border;
    this.topology = border.topology();
    this.installed = border.withStubs(installed);
    topology.destinations().forEach(each -> sources.add(each.port().device()));
  }

  /**
   * Tables that join all pairs of a connected topology with no dependency cycle.
   *
   * @throws BlockedException if the engine finds none
   */
  public static RouteTables plan(RoutingEngine engine, Topology topology, RouteTables installed) {
    Planner planner = new Planner(engine, Border.closed(topology), installed);
    return planner.keeping(planner.neededPathsInUse());
  }

  /** The turns of each installed route that works, those that some pair needs first. */
  List<List<Turn>> pathsInUse() {
    Stream<List<Turn>> all = paths(installed, node -> true).stream().map(this::turnsOf);
    return Stream.concat(neededPathsInUse().stream(), all).distinct().toList();
  }

  List<DeviceName> roots() {
    return UpDown.roots(border.inside()).stream().limit(ROOTS_TRIED).toList();
  }

  /** Tables that leave room for these paths, the earlier first, if that joins all pairs. */
  Optional<RouteTables> tryKeeping(List<List<Turn>> paths) {
    for (DeviceName root : roots()) {
      Optional<RouteTables> tables = attempt(paths, root);
      if (tables.isPresent()) {
        return tables;
      }
    }
    return Optional.empty();
  }

  /** The same; failing that, routes to other chassis give way, and then the local ones. */
  RouteTables keeping(List<List<Turn>> paths) {
    return tryKeeping(paths)
        .or(() -> border.fibres().isEmpty() ? Optional.empty() : tryKeeping(neededPathsInUse()))
        .orElseGet(this::afresh);
  }

  Optional<RouteTables> upDown(DeviceName root) {
    return attempt(List.of(), root);
  }

  private List<List<Turn>> neededPathsInUse() {
    return paths(installed, sources::contains).stream().map(this::turnsOf).distinct().toList();
  }

  private RouteTables afresh() {
    return roots().stream()
        .flatMap(root -> upDown(root).stream())
        .min(Comparator.comparingLong(this::entriesChanged))
        .orElseThrow(
            () ->
                new BlockedException(
                    "routing-failed",
                    "the routing engine '%s' finds no complete, deadlock-free tables"
                        .formatted(engine.name())));
  }

  private Optional<RouteTables> attempt(List<List<Turn>> kept, DeviceName root) {
    TurnGraph permitted = new TurnGraph(border);
    kept.forEach(permitted::addIfSafe);
    UpDown.turns(topology, root).stream()
        .filter(turn -> !border.fibres().contains(turn.at().port(turn.out())))
        .forEach(turn -> permitted.addIfSafe(List.of(turn)));
    RouteTables tables =
        border.withoutStubs(
            engine.route(
                new RoutingRequest(topology, border.wanted(), permitted.turns(), installed)));
    boolean complete =
        paths(border.withStubs(tables), sources::contains).stream().noneMatch(List::isEmpty);
    // Engines can be replaced, so guarantee 2 does not rest on their word.
    boolean safe = permitted.turns().containsAll(border.turnsOf(tables));
    return complete && safe ? Optional.of(tables) : Optional.empty();
  }

  /**
   * The paths from these switches, and from all to the controllers; empty where one does not
   * arrive.
   */
  private List<List<PortRef>> paths(RouteTables tables, Predicate<DeviceName> from) {
    List<List<PortRef>> paths = new ArrayList<>();
    for (Destination destination : border.inside().destinations()) {
      for (Topology.Node node : topology.switches()) {
        if (destination.management() || from.test(node.name())) {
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
