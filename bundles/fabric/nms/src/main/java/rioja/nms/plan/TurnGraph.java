package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.PortRef;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * Which channels wait on which, given a set of turns. A cycle here is a possible deadlock, and a
 * forwarding loop is a cycle too. A channel is named by the port from which it leaves.
 */
final class TurnGraph {
  private final Topology topology;
  private final Set<Turn> turns = new HashSet<>();
  private final Map<PortRef, List<PortRef>> waitsOn = new HashMap<>();

  TurnGraph(Topology topology) {
    this.topology = topology;
  }

  Set<Turn> turns() {
    return Collections.unmodifiableSet(turns);
  }

  /** Adds a turn whatever comes of it. One that does not join two trunks is left out. */
  void add(Turn turn) {
    Optional<PortRef> held = topology.across(turn.at().port(turn.in()));
    PortRef wanted = turn.at().port(turn.out());
    if (held.isPresent() && topology.across(wanted).isPresent() && turns.add(turn)) {
      waitsOn.computeIfAbsent(held.get(), channel -> new ArrayList<>()).add(wanted);
    }
  }

  /** Adds all of these turns between trunks, or none if that would close a cycle. */
  boolean addIfSafe(Collection<Turn> wanted) {
    List<Turn> added = new ArrayList<>();
    for (Turn turn : wanted) {
      if (turns.contains(turn)) {
        continue;
      }
      if (leadsTo(turn.at().port(turn.out()), heldBy(turn), new HashSet<>())) {
        added.forEach(this::remove);
        return false;
      }
      add(turn);
      added.add(turn);
    }
    return true;
  }

  private void remove(Turn turn) {
    turns.remove(turn);
    Objects.requireNonNull(waitsOn.get(heldBy(turn))).remove(turn.at().port(turn.out()));
  }

  private PortRef heldBy(Turn turn) {
    return topology.across(turn.at().port(turn.in())).orElseThrow();
  }

  private boolean leadsTo(PortRef channel, PortRef goal, Set<PortRef> seen) {
    if (channel.equals(goal)) {
      return true;
    }
    if (seen.add(channel)) {
      for (PortRef next : waitsOn.getOrDefault(channel, List.of())) {
        if (leadsTo(next, goal, seen)) {
          return true;
        }
      }
    }
    return false;
  }
}
