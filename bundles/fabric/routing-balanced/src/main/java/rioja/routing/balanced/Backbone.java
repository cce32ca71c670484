package rioja.routing.balanced;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import rioja.routing.core.region.Graph;
import rioja.routing.core.region.Order;
import rioja.routing.core.region.UpDown;

/**
 * The switches that carry traffic through a chassis: its gateways, which have fibres, and those on
 * the shortest ways between them. Only turns among these are worth choosing, and they are few.
 */
final class Backbone {
  /** Endpoints of one chassis for which the same switches are the nearest of the backbone. */
  record Senders(int chassis, int count, List<Integer> nearest) {}

  private final Graph graph;
  private final BitSet switches = new BitSet();
  private final List<Senders> senders = new ArrayList<>();

  Backbone(Graph graph) {
    this.graph = graph;
    IntStream.range(0, graph.chassis()).forEach(this::addChassis);
  }

  List<Senders> senders() {
    return senders;
  }

  int[] switches() {
    return switches.stream().toArray();
  }

  /** Its channels, the last of an order first. */
  int[] channelsBackwards(Order order) {
    return IntStream.range(0, graph.channels())
        .map(place -> order.channelAt(graph.channels() - 1 - place))
        .filter(channel -> switches.get(graph.from(channel)) && switches.get(graph.to(channel)))
        .toArray();
  }

  /**
   * Up/down turns over a depth-first walk of the backbone, which next takes the neighbour that has
   * most links to switches already placed. That spreads the forbidden turns over the region.
   */
  Order depthFirstFrom(int root) {
    int[] place = new int[graph.switches()];
    int[] links = new int[graph.switches()];
    int[] lastMet = new int[graph.switches()];
    Comparator<Integer> soonest =
        Comparator.<Integer>comparingInt(at -> lastMet[at]).thenComparingInt(at -> links[at]);
    BitSet placed = new BitSet();
    BitSet frontier = new BitSet();
    frontier.set(root);
    for (int count = 0; count < place.length; count++) {
      int at = nextToPlace(frontier, soonest, placed);
      place[at] = count;
      placed.set(at);
      frontier.clear(at);
      for (int exit : graph.exits(at)) {
        int neighbour = graph.to(exit);
        links[neighbour]++;
        lastMet[neighbour] = count;
        frontier.set(neighbour, !placed.get(neighbour));
      }
    }
    return UpDown.order(graph, place);
  }

  private int nextToPlace(BitSet frontier, Comparator<Integer> soonest, BitSet placed) {
    if (frontier.intersects(switches)) {
      return switches.stream().filter(frontier::get).boxed().max(soonest).orElseThrow();
    }
    return frontier.isEmpty() ? placed.nextClearBit(0) : frontier.nextSetBit(0);
  }

  private void addChassis(int chassis) {
    List<Integer> members =
        IntStream.range(graph.firstSwitch(chassis), graph.firstSwitch(chassis + 1))
            .boxed()
            .toList();
    Map<Integer, Map<Integer, Integer>> distances = new LinkedHashMap<>();
    members.stream()
        .filter(graph::isGateway)
        .forEach(gateway -> distances.put(gateway, distancesFrom(gateway)));
    distances.values().forEach(one -> distances.forEach((end, other) -> addWays(one, other, end)));
    Map<List<Integer>, Integer> counts = new LinkedHashMap<>();
    for (int at : members) {
      if (graph.attached(at) > 0 && !distances.isEmpty()) {
        counts.merge(nearestTo(at), graph.attached(at), Integer::sum);
      }
    }
    counts.forEach((nearest, count) -> senders.add(new Senders(chassis, count, nearest)));
  }

  /** Adds the switches between two gateways, given the distances from each. */
  private void addWays(Map<Integer, Integer> fromStart, Map<Integer, Integer> fromEnd, int end) {
    int apart = fromStart.getOrDefault(end, -1);
    fromStart.forEach(
        (at, distance) -> {
          if (distance + fromEnd.getOrDefault(at, 0) == apart) {
            switches.set(at);
          }
        });
  }

  private List<Integer> nearestTo(int start) {
    Map<Integer, Integer> distances = distancesFrom(start);
    distances.keySet().removeIf(at -> !switches.get(at));
    int least = distances.values().stream().min(Integer::compare).orElse(0);
    distances.values().removeIf(distance -> distance > least);
    return distances.keySet().stream().sorted().toList();
  }

  /** The number of trunks between a switch and each other of its chassis. */
  private Map<Integer, Integer> distancesFrom(int start) {
    Map<Integer, Integer> distances = new HashMap<>(Map.of(start, 0));
    Queue<Integer> reached = new ArrayDeque<>(List.of(start));
    while (!reached.isEmpty()) {
      int at = reached.remove();
      int onward = distances.getOrDefault(at, 0) + 1;
      for (int exit : graph.exits(at)) {
        if (!graph.isFibre(exit) && distances.putIfAbsent(graph.to(exit), onward) == null) {
          reached.add(graph.to(exit));
        }
      }
    }
    return distances;
  }
}
