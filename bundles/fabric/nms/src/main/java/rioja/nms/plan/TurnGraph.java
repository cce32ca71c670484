package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import rioja.fabric.PortRef;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * Which channels wait on which, given a set of turns. A cycle here is a possible deadlock, and a
 * forwarding loop is a cycle too. A channel is named by the port from which it leaves.
 *
 * <p>A chain from one fibre to another is a transit, which may close a cycle through other chassis
 * unless the border permits it. Each pair of fibres is judged by itself: edges that stood for the
 * forbidden transits would chain up, and so forbid two that are each permitted.
 */
final class TurnGraph {
  private final Border border;
  private final Topology topology;
  private final Set<Turn> turns = new HashSet<>();
  private final Map<PortRef, List<PortRef>> waitsOn = new HashMap<>();

  TurnGraph(Border border) {
    this.border = border;
    this.topology = border.topology();
  }

  Set<Turn> turns() {
    return Collections.unmodifiableSet(turns);
  }

  /** Any other turn starts or ends a chain, and is left out of the graph. */
  boolean joinsTrunks(Turn turn) {
    return topology.across(turn.at().port(turn.in())).isPresent()
        && topology.across(turn.at().port(turn.out())).isPresent();
  }

  /** Adds a turn whatever comes of it. */
  void add(Turn turn) {
    if (joinsTrunks(turn) && turns.add(turn)) {
      waitsOn
          .computeIfAbsent(heldBy(turn), channel -> new ArrayList<>())
          .add(turn.at().port(turn.out()));
    }
  }

  /** Adds all of these turns, or none if that would close a cycle or make a forbidden transit. */
  boolean addIfSafe(Collection<Turn> wanted) {
    return tryAdding(wanted, true);
  }

  boolean wouldBeSafe(Collection<Turn> wanted) {
    return tryAdding(wanted, false);
  }

  /** The fibres for which the packets that come in by this one may have to wait. */
  Stream<PortRef> fibresAwaitedFrom(PortRef fibre) {
    return border.fibres().stream().filter(awaitedFrom(incoming(fibre))::contains);
  }

  private boolean tryAdding(Collection<Turn> wanted, boolean keep) {
    List<Turn> added = new ArrayList<>();
    for (Turn turn : wanted) {
      if (!turns.contains(turn) && joinsTrunks(turn)) {
        if (!isSafe(turn)) {
          added.forEach(this::remove);
          return false;
        }
        add(turn);
        added.add(turn);
      }
    }
    if (!keep) {
      added.forEach(this::remove);
    }
    return true;
  }

  private boolean isSafe(Turn turn) {
    PortRef held = heldBy(turn);
    Set<PortRef> ahead = awaitedFrom(turn.at().port(turn.out()));
    if (ahead.contains(held)) {
      return false;
    }
    for (PortRef in : border.fibres()) {
      boolean forbidden =
          border.fibres().stream().anyMatch(out -> ahead.contains(out) && !border.permits(in, out));
      if (forbidden && awaitedFrom(incoming(in)).contains(held)) {
        return false;
      }
    }
    return true;
  }

  private void remove(Turn turn) {
    turns.remove(turn);
    Objects.requireNonNull(waitsOn.get(heldBy(turn))).remove(turn.at().port(turn.out()));
  }

  private PortRef heldBy(Turn turn) {
    return incoming(turn.at().port(turn.in()));
  }

  private PortRef incoming(PortRef port) {
    return topology.across(port).orElseThrow();
  }

  /** A channel, and all that it waits on. */
  private Set<PortRef> awaitedFrom(PortRef channel) {
    Set<PortRef> seen = new HashSet<>();
    collect(channel, seen);
    return seen;
  }

  private void collect(PortRef channel, Set<PortRef> seen) {
    if (seen.add(channel)) {
      for (PortRef next : waitsOn.getOrDefault(channel, List.of())) {
        collect(next, seen);
      }
    }
  }
}
