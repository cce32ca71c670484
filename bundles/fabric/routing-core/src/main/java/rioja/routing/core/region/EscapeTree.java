package rioja.routing.core.region;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * A spanning forest of the chassis that are not frozen, which spans each of them by its own trunks.
 * Its turns join every pair and close no cycle, so a plan that permits them is always complete.
 */
final class EscapeTree {
  private final Graph graph;
  private final BitSet channels = new BitSet();
  private final int[] rootOf;

  EscapeTree(Graph graph) {
    this.graph = graph;
    rootOf = new int[graph.chassis()];
    Arrays.fill(rootOf, Graph.NONE);
    BitSet reached = new BitSet();
    for (int root = 0; root < graph.switches(); root++) {
      if (!reached.get(root) && !graph.isFrozen(root)) {
        grow(root, reached);
      }
    }
  }

  /** Whether fibres join two chassis without the help of a frozen one. */
  boolean joins(int chassis, int other) {
    return rootOf[chassis] != Graph.NONE && rootOf[chassis] == rootOf[other];
  }

  /** The turns along the tree. */
  int[] turns() {
    return channels.stream()
        .flatMap(inlet -> turnsFrom(inlet).filter(turn -> channels.get(graph.exitOf(turn))))
        .toArray();
  }

  /** Those, and every turn from a fibre to a trunk, since local routes may take any of them. */
  int[] turnsWithArrivals() {
    IntStream arrivals =
        IntStream.range(graph.firstFibre(), graph.channels())
            .filter(fibre -> !graph.isFrozen(graph.to(fibre)))
            .flatMap(this::turnsFrom)
            .filter(turn -> !graph.isFibre(graph.exitOf(turn)));
    return IntStream.concat(Arrays.stream(turns()), arrivals).toArray();
  }

  private IntStream turnsFrom(int inlet) {
    return Arrays.stream(graph.exits(graph.to(inlet)))
        .filter(exit -> exit != Graph.reverse(inlet))
        .map(exit -> graph.turn(inlet, exit));
  }

  private void grow(int root, BitSet reached) {
    Deque<Integer> trunks = new ArrayDeque<>();
    Deque<Integer> fibres = new ArrayDeque<>();
    for (int at = root; at != Graph.NONE; at = nextSwitch(trunks, fibres, reached)) {
      reached.set(at);
      rootOf[graph.chassisOf(at)] = root;
      for (int exit : graph.exits(at)) {
        (graph.isFibre(exit) ? fibres : trunks).add(exit);
      }
    }
  }

  /** Takes a link to a new switch into the tree: a fibre only if no trunk is left. */
  private int nextSwitch(Deque<Integer> trunks, Deque<Integer> fibres, BitSet reached) {
    while (!trunks.isEmpty() || !fibres.isEmpty()) {
      int channel = (trunks.isEmpty() ? fibres : trunks).remove();
      int at = graph.to(channel);
      if (!reached.get(at) && !graph.isFrozen(at)) {
        channels.set(channel);
        channels.set(Graph.reverse(channel));
        return at;
      }
    }
    return Graph.NONE;
  }
}
