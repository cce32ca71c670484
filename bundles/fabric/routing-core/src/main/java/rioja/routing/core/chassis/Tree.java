package rioja.routing.core.chassis;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology.Destination;

/** The routes to one destination. Every switch in the tree reaches it by permitted turns. */
final class Tree {
  private final Network network;
  private final Destination destination;
  private final int root;
  private final int[] flows;
  private final boolean[] holders;
  private final @Nullable Channel[] exits;

  private Tree(Network network, Destination destination) {
    this.network = network;
    this.destination = destination;
    root = network.switchOf(destination.port());
    flows = network.flowsTo(destination);
    holders = network.holders(destination.id());
    exits = new Channel[network.size()];
  }

  /** The tree of the installed routes that still work, counted into the channels' loads. */
  static Tree keeping(RouteTables installed, Destination destination, Network network) {
    Tree tree = new Tree(network, destination);
    Queue<Integer> joined = new ArrayDeque<>(List.of(tree.root));
    while (!joined.isEmpty()) {
      for (Channel feeder : network.arriving(joined.remove())) {
        Optional<PortRef> exit = installed.exit(network.name(feeder.from), destination.id());
        if (exit.isPresent() && exit.get().number() == feeder.exitPort && tree.accepts(feeder)) {
          tree.exits[feeder.from] = feeder;
          joined.add(feeder.from);
        }
      }
    }
    tree.addLoad(1);
    return tree;
  }

  int root() {
    return root;
  }

  boolean isWantedAt(int at) {
    return destination.management() || flows[at] > 0;
  }

  boolean fits(int at) {
    return holders[at];
  }

  boolean reaches(int at) {
    return at == root || exits[at] != null;
  }

  /** Whether taking {@code channel} would replace the exit that its switch has now. */
  boolean displaces(Channel channel) {
    return exits[channel.from] != null && !channel.equals(exits[channel.from]);
  }

  /**
   * Whether the routes that now pass through a switch could follow it out by {@code exit}. The
   * route from the very switch that it leads to does not count: that one must change as well.
   */
  boolean canRedirect(Channel exit) {
    for (Channel feeder : network.arriving(exit.from)) {
      if (feeder.from != exit.to && feeder.equals(exits[feeder.from]) && !feeder.mayPrecede(exit)) {
        return false;
      }
    }
    return true;
  }

  /** Adds a path that ends at the root, replacing the exits of the switches on it. */
  void graft(List<Channel> path) {
    addLoad(-1);
    path.forEach(channel -> exits[channel.from] = channel);
    addLoad(1);
  }

  void addEntriesTo(Map<RouteTables.Entry, Integer> tables) {
    tables.put(entryAt(root), destination.port().number());
    for (Channel exit : exits) {
      if (exit != null) {
        tables.put(entryAt(exit.from), exit.exitPort);
      }
    }
  }

  /** Of the switches in the tree, only the root has no exit. */
  private boolean accepts(Channel feeder) {
    Channel next = exits[feeder.to];
    return feeder.from != root && (next == null || feeder.mayPrecede(next));
  }

  private void addLoad(int sign) {
    for (int source = 0; source < exits.length; source++) {
      for (Channel hop = exits[source]; hop != null; hop = exits[hop.to]) {
        hop.load += (long) sign * flows[source];
      }
    }
  }

  private RouteTables.Entry entryAt(int at) {
    return new RouteTables.Entry(network.name(at), destination.id());
  }
}
