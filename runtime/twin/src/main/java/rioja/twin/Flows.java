package rioja.twin;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The flows from all other endpoints to one endpoint, as far as they cross trunks. */
final class Flows {
  final Endpoint target;

  /** Whether some flow went round for ever when {@link #findsNewLoop} was last asked. */
  private boolean looping;

  private final TurnGraph graph;
  private final List<TurnGraph.Turn> turns = new ArrayList<>();

  /** The trunk ports at which a flow arrives. */
  private final BitSet reached = new BitSet();

  /** Those of them from which it goes on to another trunk. */
  private final BitSet passed = new BitSet();

  Flows(Endpoint target, TurnGraph graph) {
    this.target = target;
    this.graph = graph;
  }

  void withdraw() {
    graph.retire(turns);
    turns.clear();
    reached.clear();
    passed.clear();
  }

  void retrace(List<Flows> all) {
    withdraw();
    for (Flows other : all) {
      addSource(other.target);
    }
  }

  void addSource(Endpoint source) {
    Port entry = source.port.dataPeer;
    Port first = entry == null || source == target ? null : onward(entry);
    if (first != null) {
      follow(first);
    }
  }

  /** Lets the flows that ended at a closed trunk go on, now that it is open. */
  void extendThrough(Port trunk) {
    for (Port in : trunk.device.ports) {
      Port far = in.dataPeer;
      if (reached.get(in.index)) {
        follow(in);
      } else if (far != null
          && far.device instanceof Endpoint source
          && source.assignedId != Endpoint.UNASSIGNED) {
        addSource(source);
      }
    }
  }

  private void follow(Port arrival) {
    Port at = arrival;
    while (!passed.get(at.index)) {
      reached.set(at.index);
      Port next = onward(at);
      if (next == null) {
        return;
      }
      passed.set(at.index);
      TurnGraph.Turn turn = new TurnGraph.Turn(at, Objects.requireNonNull(next.dataPeer));
      turns.add(turn);
      graph.add(turn);
      at = next;
    }
  }

  /** Where a packet that came in at a port arrives next, if that is at a switch. */
  private @Nullable Port onward(Port in) {
    if (!(in.device instanceof Switch chip)) {
      return null;
    }
    int exit = chip.exit(in.number, target.assignedId);
    Port next = exit == Switch.NOWHERE ? null : chip.ports[exit].dataPeer;
    return next != null && next.device instanceof Switch ? next : null;
  }

  boolean findsNewLoop() {
    boolean before = looping;
    looping = graph.cyclic() && turns.stream().anyMatch(turn -> neverEnds(turn.in()));
    return looping && !before;
  }

  private boolean neverEnds(Port start) {
    Port at = start;
    for (int steps = 0; at != null && steps <= turns.size(); steps++) {
      at = onward(at);
    }
    return at != null;
  }
}
