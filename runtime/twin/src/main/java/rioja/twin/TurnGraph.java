package rioja.twin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The channel dependencies of all flows: how many destinations take each turn between trunks. */
final class TurnGraph {
  /** In at one port of a switch, and out at another. Both lead to switches. */
  record Turn(Port in, Port out) {}

  /** An ingress port, with the users of each exit and those that are about to leave it. */
  @SuppressWarnings("ArrayRecordComponent") // Counters that change in place.
  private record Junction(Port in, int[] users, int[] leaving) {}

  /** By the index of the port. */
  private final List<@Nullable Junction> junctions = new ArrayList<>();

  private final List<Turn> fresh = new ArrayList<>();
  private final List<Turn> retired = new ArrayList<>();
  private boolean cyclic;

  void add(Turn turn) {
    if (at(turn.in()).users()[turn.out().number]++ == 0) {
      fresh.add(turn);
    }
  }

  /** Takes effect in {@link #settle}, so a turn that only changes hands never counts as new. */
  void retire(Turn turn) {
    if (at(turn.in()).leaving()[turn.out().number]++ == 0) {
      retired.add(turn);
    }
  }

  /** The port of this index, from which a turn was once added. */
  Port ingress(int index) {
    return Objects.requireNonNull(junctions.get(index)).in();
  }

  boolean cyclic() {
    return cyclic;
  }

  /** Ends a change. Returns whether a turn that it brought lies on a cycle. */
  boolean settle() {
    boolean shrank = false;
    for (Turn turn : retired) {
      Junction junction = at(turn.in());
      int exit = turn.out().number;
      junction.users()[exit] -= junction.leaving()[exit];
      junction.leaving()[exit] = 0;
      shrank |= junction.users()[exit] == 0;
    }
    boolean closedCycle = !fresh.isEmpty() && fresh.stream().anyMatch(this::onCycle);
    retired.clear();
    fresh.clear();
    if (closedCycle) {
      cyclic = true;
    } else if (cyclic && shrank) {
      cyclic =
          junctions.stream()
              .flatMap(Stream::ofNullable)
              .flatMap(junction -> turnsFrom(junction.in()))
              .anyMatch(this::onCycle);
    }
    return closedCycle;
  }

  private Junction at(Port in) {
    while (junctions.size() <= in.index) {
      junctions.add(null);
    }
    Junction junction = junctions.get(in.index);
    if (junction == null) {
      int exits = in.device.ports.length;
      junction = new Junction(in, new int[exits], new int[exits]);
      junctions.set(in.index, junction);
    }
    return junction;
  }

  private Stream<Turn> turnsFrom(Port in) {
    return Arrays.stream(in.device.ports).map(out -> new Turn(in, out));
  }

  private boolean onCycle(Turn turn) {
    Port start = turn.out().dataPeer;
    return start != null && at(turn.in()).users()[turn.out().number] > 0 && leads(start, turn.in());
  }

  private boolean leads(Port start, Port goal) {
    BitSet seen = new BitSet();
    Deque<Port> open = new ArrayDeque<>(List.of(start));
    seen.set(start.index);
    while (!open.isEmpty() && !seen.get(goal.index)) {
      Port in = open.pop();
      Junction junction = in.index < junctions.size() ? junctions.get(in.index) : null;
      int[] byExit = junction == null ? null : junction.users();
      for (int exit = 0; byExit != null && exit < byExit.length; exit++) {
        Port next = in.device.ports[exit].dataPeer;
        if (byExit[exit] > 0 && next != null && !seen.get(next.index)) {
          seen.set(next.index);
          open.push(next);
        }
      }
    }
    return seen.get(goal.index);
  }
}
