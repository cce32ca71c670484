package rioja.twin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The flows from all other endpoints to one endpoint, as far as they cross trunks. */
final class Flows {
  final Endpoint target;

  /** Whether some flow went round for ever when {@link #findsNewLoop} was last asked. */
  private boolean looping;

  private final TurnGraph graph;

  /** The trunk ports at which a flow arrives. */
  private final BitSet reached = new BitSet();

  /** Those of them from which it goes on to another trunk. */
  private final BitSet passed = new BitSet();

  /** By the index of each passed port, the number of the port by which the flow goes on. */
  private byte[] exits = {};

  Flows(Endpoint target, TurnGraph graph) {
    this.target = target;
    this.graph = graph;
  }

  void withdraw() {
    passed.stream().forEach(index -> graph.retire(turnFrom(graph.ingress(index))));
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
      extendFrom(in);
    }
  }

  /**
   * Follows a change of one switch's exits, given those that it had for each ingress port. The
   * flows must have had no loop, which would go on feeding itself.
   */
  void divert(Switch chip, int[] before) {
    List<Port> moved = new ArrayList<>();
    for (Port in : chip.ports) {
      if (!chip.lacks(in.number) && before[in.number] != chip.exit(in.number, target.assignedId)) {
        moved.add(in);
        stopAt(in);
      }
    }
    for (Port in : moved) {
      if (before[in.number] != Switch.NOWHERE) {
        dryUp(chip.ports[before[in.number]]);
      }
    }
    moved.forEach(this::extendFrom);
  }

  private void extendFrom(Port in) {
    if (reached.get(in.index)) {
      follow(in);
    } else if (sourceAt(in)) {
      Optional.ofNullable(onward(in)).ifPresent(this::follow);
    }
  }

  private boolean sourceAt(Port in) {
    Port far = in.dataPeer;
    return far != null
        && far.device instanceof Endpoint source
        && source != target
        && source.assignedId != Endpoint.UNASSIGNED;
  }

  /** Takes back the turn from a port, if there is one, and gives the port by which it left. */
  private @Nullable Port stopAt(Port in) {
    if (!passed.get(in.index)) {
      return null;
    }
    passed.clear(in.index);
    TurnGraph.Turn turn = turnFrom(in);
    graph.retire(turn);
    return turn.out();
  }

  /** Takes back what lies beyond an exit, for as far as nothing else feeds it. */
  private void dryUp(Port exit) {
    Port out = exit;
    while (out != null && !fed(out)) {
      Port in = out.dataPeer;
      if (in == null) {
        return;
      }
      reached.clear(in.index);
      out = stopAt(in);
    }
  }

  private boolean fed(Port out) {
    for (Port in : out.device.ports) {
      boolean feeds =
          passed.get(in.index)
              ? turnFrom(in).out() == out
              : sourceAt(in) && onward(in) == out.dataPeer;
      if (feeds) {
        return true;
      }
    }
    return false;
  }

  private TurnGraph.Turn turnFrom(Port in) {
    return new TurnGraph.Turn(in, in.device.ports[Byte.toUnsignedInt(exits[in.index])]);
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
      if (at.index >= exits.length) {
        exits = Arrays.copyOf(exits, at.index + at.index / 4 + 1);
      }
      exits[at.index] = (byte) Objects.requireNonNull(next.dataPeer).number;
      graph.add(turnFrom(at));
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
    looping = graph.cyclic() && passed.stream().mapToObj(graph::ingress).anyMatch(this::neverEnds);
    return looping && !before;
  }

  private boolean neverEnds(Port start) {
    Port at = start;
    for (int steps = passed.cardinality(); at != null && steps >= 0; steps--) {
      at = onward(at);
    }
    return at != null;
  }
}
