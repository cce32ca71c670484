package rioja.routing.core.chassis;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology.Destination;

/** The routes to one destination. Every switch in the tree reaches it by permitted turns. */
final class Tree {
  private final Network network;
  private final Destination destination;
  private final int root;
  private final int[] flows;
  private final Map<Integer, Channel> exits = new HashMap<>();

  private Tree(Network network, Destination destination) {
    this.network = network;
    this.destination = destination;
    root = network.switchOf(destination.port());
    flows = network.flowsTo(destination);
  }

  /** The tree of the installed routes that still work, counted into the channels' loads. */
  static Tree keeping(RouteTables installed, Destination destination, Network network) {
    Tree tree = new Tree(network, destination);
    Queue<Integer> joined = new ArrayDeque<>(List.of(tree.root));
    while (!joined.isEmpty()) {
      for (Channel feeder : network.arriving(joined.remove())) {
        Optional<PortRef> exit = installed.exit(network.name(feeder.from), destination.id());
        if (exit.isPresent() && exit.get().number() == feeder.exitPort && tree.accepts(feeder)) {
          tree.exits.put(feeder.from, feeder);
          joined.add(feeder.from);
        }
      }
    }
    tree.addLoad(1);
    return tree;
  }

  Destination destination() {
    return destination;
  }

  int root() {
    return root;
  }

  boolean isWantedAt(int at) {
    return destination.management() || flows[at] > 0;
  }

  boolean reaches(int at) {
    return at == root || exits.containsKey(at);
  }

  /** Whether taking {@code channel} would replace the exit that its switch has now. */
  boolean displaces(Channel channel) {
    return !channel.equals(exits.getOrDefault(channel.from, channel));
  }

  /**
   * Whether the routes that now pass through a switch could follow it out by {@code exit}. The
   * route from the very switch that it leads to does not count: that one must change as well.
   */
  boolean canRedirect(Channel exit) {
    return network.arriving(exit.from).stream()
        .filter(feeder -> feeder.from != exit.to && feeder.equals(exits.get(feeder.from)))
        .allMatch(feeder -> feeder.onward.contains(exit));
  }

  /** Adds a path that ends at the root, replacing the exits of the switches on it. */
  void graft(List<Channel> path) {
    addLoad(-1);
    path.forEach(channel -> exits.put(channel.from, channel));
    addLoad(1);
  }

  void addEntriesTo(Map<RouteTables.Entry, Integer> tables) {
    tables.put(entryAt(root), destination.port().number());
    exits.forEach((at, exit) -> tables.put(entryAt(at), exit.exitPort));
  }

  private boolean accepts(Channel feeder) {
    return feeder.from != root
        && (feeder.to == root || feeder.onward.contains(exits.get(feeder.to)));
  }

  private void addLoad(int sign) {
    exits.forEach(
        (source, first) -> {
          for (Channel hop = first; hop != null; hop = exits.get(hop.to)) {
            hop.load += (long) sign * flows[source];
          }
        });
  }

  private RouteTables.Entry entryAt(int at) {
    return new RouteTables.Entry(network.name(at), destination.id());
  }
}
