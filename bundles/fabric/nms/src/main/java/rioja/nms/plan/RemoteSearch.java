package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * A* to one other chassis, which is a virtual node behind all of its outlets. The states are
 * ingress ports, since each has an entry of its own. A path that meets an entry that is laid
 * follows it, so no other flow moves.
 */
final class RemoteSearch {
  /** A fibre leads into a whole chassis, and so costs about as much as two links. */
  private static final int FIBRE_COST = 2;

  /**
   * A partial path.
   *
   * @param arrival null once it has left by an outlet
   * @param estimate its cost, and the least that remains
   */
  private record Trail(
      List<Turn> turns, @Nullable PortRef arrival, int cost, int estimate, long load, int age) {}

  private final Border border;
  private final Demand demand;
  private final TurnGraph graph;
  private final Map<RemoteEntry, Integer> laid;
  private final Map<PortRef, Integer> loads;
  private final Map<PortRef, Integer> costs = new HashMap<>();
  private final Map<DeviceName, Integer> remaining = new HashMap<>();
  private final Queue<Trail> open =
      new PriorityQueue<>(
          Comparator.comparingInt(Trail::estimate)
              .thenComparingLong(Trail::load)
              .thenComparingInt(Trail::age));
  private int trails;

  /** The graph, the entries and the loads are read afresh in each search. */
  RemoteSearch(
      Border border,
      Demand demand,
      TurnGraph graph,
      Map<RemoteEntry, Integer> laid,
      Map<PortRef, Integer> loads) {
    this.border = border;
    this.demand = demand;
    this.graph = graph;
    this.laid = laid;
    this.loads = loads;
    for (Topology.Trunk trunk : border.inside().trunks()) {
      costs.put(trunk.a(), trunk.weight());
      costs.put(trunk.b(), trunk.weight());
    }
    demand.outlets().forEach(out -> costs.put(out.port(), FIBRE_COST * out.distance()));
    demand.outlets().forEach(out -> measure(out.port().device(), costOf(out.port())));
  }

  /** The cheapest safe path, and the least loaded of those; empty if there is none. */
  List<Turn> from(PortRef source) {
    Set<PortRef> closed = new HashSet<>();
    open.clear();
    open.add(new Trail(List.of(), source, 0, 0, 0, trails++));
    while (!open.isEmpty()) {
      Trail trail = open.remove();
      PortRef in = trail.arrival();
      if (!closed.contains(in) && graph.wouldBeSafe(trail.turns())) {
        if (in == null) {
          return trail.turns();
        }
        closed.add(in);
        exitsFrom(trail, in).forEach(out -> extend(trail, in, out));
      }
    }
    return List.of();
  }

  private List<PortRef> exitsFrom(Trail trail, PortRef in) {
    DeviceName at = in.device();
    boolean flatAgain =
        border.isFlat(at) && trail.turns().stream().anyMatch(t -> t.at().equals(at));
    if (flatAgain || !remaining.containsKey(at)) {
      return List.of();
    }
    Integer fixed = laid.get(border.entry(in, demand.to()));
    return (fixed == null ? border.topology().trunkPorts(at) : List.of(at.port(fixed)))
        .stream().filter(out -> !out.equals(in) && costs.containsKey(out)).toList();
  }

  private void extend(Trail trail, PortRef in, PortRef out) {
    PortRef arrival = border.inside().across(out).orElse(null);
    List<Turn> turns = new ArrayList<>(trail.turns());
    turns.add(new Turn(in.device(), in.number(), out.number()));
    int cost = trail.cost() + costOf(out);
    int rest = arrival == null ? 0 : remaining.getOrDefault(arrival.device(), 0);
    long load = trail.load() + loads.getOrDefault(out, 0);
    open.add(new Trail(turns, arrival, cost, cost + rest, load, trails++));
  }

  /** Notes how far each switch would be from the virtual node if every turn were safe. */
  private void measure(DeviceName at, int distance) {
    if (!demand.unfit().contains(at) && distance < remaining.getOrDefault(at, Integer.MAX_VALUE)) {
      remaining.put(at, distance);
      for (PortRef port : border.inside().trunkPorts(at)) {
        measure(border.inside().across(port).orElseThrow().device(), distance + costOf(port));
      }
    }
  }

  private int costOf(PortRef exit) {
    return Objects.requireNonNull(costs.get(exit));
  }
}
