package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.Turn;
import rioja.nms.plan.Demand.Flow;

/** Lays the routes to other chassis a flow at a time, over any turns that are still safe. */
final class RemoteRouter {
  private final Border border;
  private final List<Demand> demands;
  private final TurnGraph graph;
  private final Map<RemoteEntry, Integer> exits = new LinkedHashMap<>();
  private final Map<Flow, List<Turn>> paths = new LinkedHashMap<>();
  private final Map<PortRef, Integer> loads = new HashMap<>();

  /** Starts from the paths that local routes take, as far as they form no cycle. */
  RemoteRouter(Border border, List<Demand> demands, Collection<? extends Collection<Turn>> local) {
    this.border = border;
    this.demands = demands;
    graph = new TurnGraph(border);
    local.forEach(graph::addIfSafe);
  }

  /** Gives each of these flows the first preferred path that works and is safe, if it has one. */
  RemoteRouter keep(List<Preference> preferences, Predicate<Flow> which) {
    for (Preference preference : preferences) {
      forEachUnrouted(which, (demand, source) -> follow(demand, source, preference));
    }
    return this;
  }

  /** Searches a path for each of these flows that has none yet. */
  RemoteRouter search(Predicate<Flow> which) {
    Map<ChassisName, RemoteSearch> searches = new HashMap<>();
    forEachUnrouted(
        which,
        (demand, source) ->
            searches
                .computeIfAbsent(
                    demand.to(), to -> new RemoteSearch(border, demand, graph, exits, loads))
                .from(source));
    return this;
  }

  /** The flows that have no path although the charter leaves them an outlet. */
  Set<Flow> starved() {
    Set<Flow> starved = new HashSet<>();
    for (Demand demand : demands) {
      demand.sources().stream()
          .filter(source -> demand.hasOutletFor(source, border))
          .map(source -> new Flow(demand.to(), source))
          .filter(flow -> !paths.containsKey(flow))
          .forEach(starved::add);
    }
    return starved;
  }

  List<ChassisName> cutOff() {
    return demands.stream()
        .filter(d -> d.sources().stream().anyMatch(s -> !paths.containsKey(new Flow(d.to(), s))))
        .map(Demand::to)
        .sorted()
        .toList();
  }

  /** The turns of each path that was laid, once, without the one that leaves an endpoint's port. */
  List<List<Turn>> paths() {
    return paths.values().stream()
        .map(path -> path.stream().filter(graph::joinsTrunks).toList())
        .distinct()
        .toList();
  }

  /** The entries, each after the one to which it leads. */
  Map<RemoteEntry, Integer> exits() {
    return exits;
  }

  RemoteRoutes routes() {
    RemoteRoutes.Builder routes =
        new RemoteRoutes.Builder(demands.stream().map(Demand::to).toList());
    paths.forEach(
        (flow, path) -> path.forEach(t -> routes.put(t.at().port(t.in()), flow.to(), t.out())));
    return routes.build();
  }

  private void forEachUnrouted(
      Predicate<Flow> which, BiFunction<Demand, PortRef, List<Turn>> finder) {
    for (Demand demand : demands) {
      for (PortRef source : demand.sources()) {
        Flow flow = new Flow(demand.to(), source);
        if (!paths.containsKey(flow) && which.test(flow)) {
          lay(flow, finder.apply(demand, source));
        }
      }
    }
  }

  private void lay(Flow flow, List<Turn> path) {
    if (!path.isEmpty() && graph.addIfSafe(path)) {
      paths.put(flow, path);
      for (int hop = path.size() - 1; hop >= 0; hop--) {
        Turn turn = path.get(hop);
        exits.putIfAbsent(border.entry(turn.at().port(turn.in()), flow.to()), turn.out());
        loads.merge(turn.at().port(turn.out()), 1, Integer::sum);
      }
    }
  }

  /** The preferred path as far as it meets one that is laid; empty if it reaches no outlet. */
  private List<Turn> follow(Demand demand, PortRef source, Preference preference) {
    List<Turn> path = new ArrayList<>();
    Set<RemoteEntry> met = new HashSet<>();
    for (PortRef in = source; in != null && !demand.unfit().contains(in.device()); ) {
      RemoteEntry entry = border.entry(in, demand.to());
      Integer laid = exits.get(entry);
      OptionalInt exit = laid == null ? preference.exit(in, demand.to()) : OptionalInt.of(laid);
      if (exit.isEmpty() || exit.getAsInt() == in.number() || !met.add(entry)) {
        break;
      }
      path.add(new Turn(in.device(), in.number(), exit.getAsInt()));
      PortRef out = in.device().port(exit.getAsInt());
      if (demand.outlet(out).isPresent()) {
        return path;
      }
      in = border.inside().across(out).orElse(null);
    }
    return List.of();
  }
}
