package rioja.twin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The channel dependencies of all flows: how many destinations take each turn between trunks. */
final class TurnGraph {
  /** In at one port of a switch, and out at another. Both lead to switches. */
  record Turn(Port in, Port out) {}

  /** For each ingress port, the users of each exit. */
  private final Map<Port, int[]> users = new HashMap<>();

  private final List<Turn> fresh = new ArrayList<>();
  private final List<Turn> retired = new ArrayList<>();
  private boolean cyclic;

  void add(Turn turn) {
    if (usersAt(turn.in())[turn.out().number]++ == 0) {
      fresh.add(turn);
    }
  }

  /** Takes effect in {@link #settle}, so a turn that only changes hands never counts as new. */
  void retire(List<Turn> turns) {
    retired.addAll(turns);
  }

  boolean cyclic() {
    return cyclic;
  }

  /** Ends a change. Returns whether a turn that it brought lies on a cycle. */
  boolean settle() {
    boolean shrank = false;
    for (Turn turn : retired) {
      shrank |= --usersAt(turn.in())[turn.out().number] == 0;
    }
    boolean closedCycle = !fresh.isEmpty() && fresh.stream().anyMatch(this::onCycle);
    retired.clear();
    fresh.clear();
    if (closedCycle) {
      cyclic = true;
    } else if (cyclic && shrank) {
      cyclic = users.keySet().stream().flatMap(this::turnsFrom).anyMatch(this::onCycle);
    }
    return closedCycle;
  }

  private int[] usersAt(Port in) {
    return users.computeIfAbsent(in, port -> new int[port.device.ports.length]);
  }

  private Stream<Turn> turnsFrom(Port in) {
    return Arrays.stream(in.device.ports).map(out -> new Turn(in, out));
  }

  private boolean onCycle(Turn turn) {
    Port start = turn.out().dataPeer;
    return start != null && usersAt(turn.in())[turn.out().number] > 0 && leads(start, turn.in());
  }

  private boolean leads(Port start, Port goal) {
    BitSet seen = new BitSet();
    Deque<Port> open = new ArrayDeque<>(List.of(start));
    seen.set(start.index);
    while (!open.isEmpty() && !seen.get(goal.index)) {
      Port in = open.pop();
      int[] byExit = users.get(in);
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
