package rioja.routing.core.region;

import static rioja.routing.core.region.Graph.NONE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import rioja.fabric.DeviceId;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology.Destination;

/** One chassis's local tables, read as the trunks that they use. */
final class LocalRoutes {
  private final Graph graph;
  private final RouteTables tables;
  private final int first;
  private final int end;

  /** For each ID, and each switch from the chassis's first on, the trunk that leads onward. */
  private final List<int[]> toAll;

  /** The same without the IDs, in frozen tables, of endpoints that are gone. */
  private final List<int[]> toEndpoints;

  LocalRoutes(Graph graph, int chassis, RouteTables tables) {
    this.graph = graph;
    this.tables = tables;
    first = graph.firstSwitch(chassis);
    end = graph.firstSwitch(chassis + 1);
    Map<DeviceId, int[]> byId = new HashMap<>();
    tables
        .exits()
        .forEach(
            (entry, port) -> {
              int inlet = graph.inletAt(entry.at().port(port));
              if (inlet != NONE && inlet < graph.firstFibre()) {
                byId.computeIfAbsent(entry.destination(), id -> noTrunks())[
                        graph.to(inlet) - first] =
                    Graph.reverse(inlet);
              }
            });
    toAll = List.copyOf(byId.values());
    toEndpoints =
        graph.member(chassis).topology().destinations().stream()
            .map(Destination::id)
            .filter(byId::containsKey)
            .map(byId::get)
            .toList();
  }

  RouteTables tables() {
    return tables;
  }

  /** The turns that the entries make, and those from each fibre to each exit of its switch. */
  BitSet turns() {
    BitSet turns = new BitSet();
    BitSet exits = new BitSet();
    for (int[] onward : toAll) {
      for (int trunk : onward) {
        if (trunk != NONE) {
          exits.set(trunk);
          int next = onward[graph.to(trunk) - first];
          if (next != NONE) {
            turns.set(graph.turn(trunk, next));
          }
        }
      }
    }
    for (int trunk : exits.stream().toArray()) {
      Arrays.stream(graph.exits(graph.from(trunk)))
          .filter(graph::isFibre)
          .forEach(fibre -> turns.set(graph.turn(Graph.reverse(fibre), trunk)));
    }
    return turns;
  }

  /** Visits the trunks from a switch to each endpoint, once for each that they lead to. */
  void visitTrunks(int from, IntConsumer visitor) {
    for (int[] onward : toEndpoints) {
      int trunk = onward[from - first];
      // Frozen tables may hold a loop.
      for (int hops = first; trunk != NONE && hops < end; hops++) {
        visitor.accept(trunk);
        trunk = onward[graph.to(trunk) - first];
      }
    }
  }

  private int[] noTrunks() {
    int[] onward = new int[end - first];
    Arrays.fill(onward, NONE);
    return onward;
  }
}
