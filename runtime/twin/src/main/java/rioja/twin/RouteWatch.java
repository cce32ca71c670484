package rioja.twin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows the flows between assigned IDs as the fabric changes.
 *
 * <p>A new entry diverts the flows that pass it, and a link or endpoint that joins only extends
 * flows. All are retraced only when something leaves.
 */
final class RouteWatch {
  /** What the changes since the last verdict came to. */
  record Verdict(int routeChanges, boolean newlyUnsafe) {}

  private static final Verdict NOTHING = new Verdict(0, false);

  private final TurnGraph graph = new TurnGraph();

  /** One for each endpoint that has an assigned ID and a link that carries data. */
  private final List<Flows> flows = new ArrayList<>();

  private final Map<Integer, List<Flows>> flowsById = new HashMap<>();
  private final Map<Integer, Integer> holders = new HashMap<>();
  private final BitSet everAssigned = new BitSet();
  private int @Nullable [] assigned;
  private int routeChanges;
  private boolean changed;
  private boolean stale;

  boolean safe() {
    return !graph.cyclic();
  }

  /** Every ID that an endpoint has held, rising. */
  int[] everAssigned() {
    return everAssigned.stream().toArray();
  }

  void idChanged(Endpoint endpoint, int before) {
    if (before != Endpoint.UNASSIGNED) {
      holders.computeIfPresent(before, (id, count) -> count == 1 ? null : count - 1);
      leave(endpoint);
    }
    if (endpoint.assignedId != Endpoint.UNASSIGNED) {
      holders.merge(endpoint.assignedId, 1, Integer::sum);
      everAssigned.set(endpoint.assignedId);
      join(endpoint);
    }
    assigned = null;
  }

  void linkOpened(Port a, Port b) {
    if (a.device instanceof Switch && b.device instanceof Switch) {
      changed = true;
      for (int i = 0; !stale && i < flows.size(); i++) {
        flows.get(i).extendThrough(a);
        flows.get(i).extendThrough(b);
      }
    } else {
      join(a.device);
      join(b.device);
    }
  }

  void linkClosed(Port a, Port b) {
    stale |= a.device instanceof Switch && b.device instanceof Switch;
    leave(a.device);
    leave(b.device);
  }

  private void join(Device device) {
    if (device instanceof Endpoint endpoint
        && endpoint.assignedId != Endpoint.UNASSIGNED
        && endpoint.port.dataPeer != null) {
      changed = true;
      Flows toIt = new Flows(endpoint, graph);
      if (!stale) {
        flows.forEach(toOther -> toOther.addSource(endpoint));
        toIt.retrace(flows);
      }
      flows.add(toIt);
      flowsById.computeIfAbsent(endpoint.assignedId, id -> new ArrayList<>()).add(toIt);
    }
  }

  private void leave(Device device) {
    for (int i = 0; i < flows.size(); i++) {
      if (flows.get(i).target == device) {
        Flows gone = flows.remove(i);
        flowsById.values().forEach(toId -> toId.remove(gone));
        gone.withdraw();
        stale = true;
        return;
      }
    }
  }

  /** Makes a change to a switch's tables, and sees which of the matching IDs it moved. */
  void reroute(Switch chip, int mask, int bits, Runnable change) {
    List<Exits> before = new ArrayList<>();
    for (int id : assigned()) {
      if ((id & mask) == bits) {
        before.add(new Exits(chip, id));
      }
    }
    boolean withoutLoops = !changed && !stale && !graph.cyclic();
    change.run();
    for (Exits exits : before) {
      if (!exits.stillHold()) {
        routeChanges++;
        changed = true;
        for (Flows each : flowsById.getOrDefault(exits.id, List.of())) {
          if (withoutLoops) {
            each.divert(chip, exits.byIngress);
          } else {
            each.retrace(flows);
          }
        }
      }
    }
  }

  private int[] assigned() {
    if (assigned == null) {
      assigned = holders.keySet().stream().mapToInt(Integer::intValue).toArray();
    }
    return assigned;
  }

  Verdict settle() {
    if (!changed && !stale) {
      return NOTHING;
    }
    if (stale) {
      flows.forEach(each -> each.retrace(flows));
    }
    boolean wasCyclic = graph.cyclic();
    boolean newlyUnsafe = graph.settle();
    // A loop is a cycle too, but it may be made of turns that an older cycle already has.
    if (wasCyclic || graph.cyclic()) {
      for (Flows each : flows) {
        newlyUnsafe |= each.findsNewLoop();
      }
    }
    Verdict verdict = new Verdict(routeChanges, newlyUnsafe);
    routeChanges = 0;
    changed = false;
    stale = false;
    return verdict;
  }

  /** The exit of one ID on each ingress port of a switch, at one moment. */
  private static final class Exits {
    private final Switch chip;
    private final int id;
    private final int[] byIngress;

    Exits(Switch chip, int id) {
      this.chip = chip;
      this.id = id;
      this.byIngress = now();
    }

    boolean stillHold() {
      return Arrays.equals(byIngress, now());
    }

    private int[] now() {
      int[] exits = new int[chip.ports.length];
      for (int ingress = 0; ingress < exits.length; ingress++) {
        exits[ingress] = chip.lacks(ingress) ? Switch.NOWHERE : chip.exit(ingress, id);
      }
      return exits;
    }
  }
}
