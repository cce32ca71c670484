package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * Up/down turns: the switches are ranked from a root, and no route climbs again once it has
 * descended. That leaves no cycle, and joins every pair of a connected topology.
 */
final class UpDown {
  private UpDown() {}

  /** The switches, best root first: hubs make the shortest routes. */
  static List<DeviceName> roots(Topology topology) {
    return topology.switches().stream()
        .map(Topology.Node::name)
        .sorted(Comparator.comparingInt(name -> -topology.trunkPorts(name).size()))
        .toList();
  }

  static List<Turn> turns(Topology topology, DeviceName root) {
    List<DeviceName> ranking = rank(topology, root);
    List<Turn> turns = new ArrayList<>();
    for (int rank = 0; rank < ranking.size(); rank++) {
      DeviceName at = ranking.get(rank);
      Set<DeviceName> higher = Set.copyOf(ranking.subList(0, rank));
      for (PortRef in : topology.trunkPorts(at)) {
        for (PortRef out : topology.trunkPorts(at)) {
          DeviceName from = neighbour(topology, in);
          DeviceName to = neighbour(topology, out);
          if (!from.equals(to) && !(higher.contains(from) && higher.contains(to))) {
            turns.add(new Turn(at, in.number(), out.number()));
          }
        }
      }
    }
    return turns;
  }

  /** Each switch follows a neighbour, so all can climb to the root. Hubs come early. */
  private static List<DeviceName> rank(Topology topology, DeviceName root) {
    List<DeviceName> ranking = new ArrayList<>();
    List<DeviceName> frontier = new ArrayList<>(List.of(root));
    Set<DeviceName> met = new HashSet<>(frontier);
    while (!frontier.isEmpty()) {
      DeviceName next =
          Collections.max(frontier, Comparator.comparingInt(n -> topology.trunkPorts(n).size()));
      frontier.remove(next);
      ranking.add(next);
      for (PortRef port : topology.trunkPorts(next)) {
        DeviceName neighbour = neighbour(topology, port);
        if (met.add(neighbour)) {
          frontier.add(neighbour);
        }
      }
    }
    return ranking;
  }

  private static DeviceName neighbour(Topology topology, PortRef port) {
    return topology.across(port).orElseThrow().device();
  }
}
