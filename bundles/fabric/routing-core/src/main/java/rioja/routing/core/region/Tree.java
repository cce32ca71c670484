package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.BitSet;

/** The routes to one chassis: an exit for each inlet that has one. */
public final class Tree {
  private final Graph graph;
  private final Target target;
  private final int flowsPerSource;
  private final int[] exits;
  private final BitSet settled = new BitSet();

  /** Starts with the entries of frozen chassis. */
  Tree(Graph graph, Target target) {
    this.graph = graph;
    this.target = target;
    flowsPerSource = Math.max(1, graph.endpoints(target.chassis()));
    exits = new int[graph.inlets()];
    for (int inlet = 0; inlet < exits.length; inlet++) {
      exits[inlet] = graph.isFrozen(graph.to(inlet)) ? target.installedExit(inlet) : NONE;
    }
  }

  public int flowsPerSource() {
    return flowsPerSource;
  }

  public boolean isGoal(int inlet) {
    return target.isGoal(inlet);
  }

  public int exit(int inlet) {
    return exits[graph.entryOf(inlet)];
  }

  /** The exit that the switch holds now, which costs no write. */
  public int installedExit(int inlet) {
    return target.installedExit(inlet);
  }

  /**
   * Whether an inlet may be given another exit: no working route and no frozen table forbids it.
   */
  public boolean isOpen(int inlet) {
    int at = graph.to(inlet);
    return !settled.get(graph.entryOf(inlet)) && !graph.isFrozen(at) && !target.isClosed(at);
  }

  public void setExit(int inlet, int exit) {
    exits[graph.entryOf(inlet)] = exit;
  }

  /** Whether the entries lead from an inlet all the way, by turns that the order permits. */
  public boolean arrives(int start, Order order) {
    for (int at = start; !isGoal(at); at = exit(at)) {
      if (exit(at) == NONE || !order.permits(at, exit(at))) {
        return false;
      }
    }
    return true;
  }

  Target target() {
    return target;
  }

  /** Whether a search must follow an inlet's entry, or stop if it has none. */
  boolean isBound(int inlet) {
    int at = graph.to(inlet);
    return graph.isFrozen(at) || target.isClosed(at) || (!graph.isFlat(at) && exits[inlet] != NONE);
  }

  void graft(int[] path) {
    for (int hop = 1; hop < path.length; hop++) {
      setExit(path[hop - 1], path[hop]);
    }
  }

  /** Adds a route that must not move. */
  void keep(int[] path) {
    graft(path);
    for (int inlet : path) {
      settled.set(graph.entryOf(inlet));
    }
  }

  /**
   * Cuts out the detours of routes that a flat switch's new exit sends back where they came from.
   */
  void straighten() {
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int inlet = 0; inlet < exits.length; inlet++) {
        int out = exits[inlet];
        if (out != NONE && exit(out) == Graph.reverse(out) && !graph.isFrozen(graph.to(inlet))) {
          exits[inlet] = exit(exit(out));
          changed = true;
        }
      }
    }
  }

  /** Drops the entries that no endpoint's route uses, and returns the inlets of those routes. */
  BitSet prune(Order order) {
    BitSet used = new BitSet(exits.length);
    BitSet entries = new BitSet(exits.length);
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      if (arrives(source, order)) {
        for (int at = source; !isGoal(at) && !used.get(at); at = exit(at)) {
          used.set(at);
          entries.set(graph.entryOf(at));
        }
      }
    }
    for (int inlet = 0; inlet < exits.length; inlet++) {
      if (!entries.get(inlet) && !graph.isFrozen(graph.to(inlet))) {
        exits[inlet] = NONE;
      }
    }
    return used;
  }
}
