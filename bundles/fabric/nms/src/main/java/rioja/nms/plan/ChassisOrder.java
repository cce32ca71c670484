package rioja.nms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.routing.Turn;
import rioja.nms.plan.WriteOrder.Schedule;
import rioja.nms.plan.WriteOrder.Step;

/**
 * Orders the writes for a whole plan, so that no state on the way has a dependency cycle or makes a
 * transit that neither the old tables made nor the charter permits.
 *
 * <ol>
 *   <li>Remote entries that cannot stand beside the plan are withdrawn.
 *   <li>The local entries change, as {@link WriteOrder} says.
 *   <li>After a drain, if one is needed, the new remote entries are written from the outlets
 *       backwards, and those that no path uses any more are dropped.
 * </ol>
 */
public final class ChassisOrder {
  private final ChassisPlan plan;
  private final Border border;
  private final Map<RemoteEntry, List<Exit>> held;
  private final TurnGraph coming;
  private final List<Step> steps = new ArrayList<>();

  private ChassisOrder(ChassisPlan plan, RemoteTables remote) {
    this.plan = plan;
    border = plan.border();
    held = new LinkedHashMap<>(remote.exits());
    coming = new TurnGraph(border);
    plan.turns().forEach(coming::add);
  }

  /**
   * Schedules a change.
   *
   * @param local as {@link WriteOrder#of} takes it
   * @param draining turns that packets may still be taking from before
   */
  public static Schedule of(
      ChassisPlan plan, Map<Entry, Set<Exit>> local, RemoteTables remote, Set<Turn> draining) {
    if (plan.border().fibres().isEmpty() && remote.exits().isEmpty()) {
      return WriteOrder.of(plan.border().inside(), local, plan.local(), draining);
    }
    return new ChassisOrder(plan, remote).schedule(local, remote, draining);
  }

  private Schedule schedule(Map<Entry, Set<Exit>> local, RemoteTables remote, Set<Turn> draining) {
    withdrawConflicts(remote);
    Set<Turn> surviving = new RemoteTables(held).turns(border);
    Schedule inner =
        WriteOrder.of(
            border, local, plan.local(), union(draining, remote.turns(border)), surviving);
    steps.addAll(inner.steps());
    List<Set<Turn>> phases = new ArrayList<>(inner.phases());
    Set<Turn> last = phases.remove(phases.size() - 1);
    Set<Turn> occupied = union(last, coming.turns());
    if (!new TurnGraph(border).addIfSafe(occupied)) {
      steps.add(new WriteOrder.Drain());
      phases.add(union(last, border.turnsOf(plan.local())));
      occupied = coming.turns();
    }
    phases.add(occupied);
    plan.exits().forEach((entry, port) -> write(entry, Exit.port(port)));
    for (RemoteEntry entry : List.copyOf(held.keySet())) {
      if (!plan.exits().containsKey(entry)) {
        write(entry, Exit.DROP);
      }
    }
    return new Schedule(steps, phases);
  }

  /** An old exit serves until it is replaced if all its turns are safe beside the new ones. */
  private void withdrawConflicts(RemoteTables remote) {
    Map<RemoteEntry, List<Integer>> standing = new HashMap<>();
    plan.exits().forEach((entry, port) -> standing.put(entry, List.of(port)));
    Function<RemoteEntry, List<Integer>> exitsOf = entry -> standing.getOrDefault(entry, List.of());
    for (RemoteEntry entry : remote.exits().keySet()) {
      List<Integer> old = new ArrayList<>(remote.ports(entry));
      old.removeAll(exitsOf.apply(entry));
      List<Turn> turns = new ArrayList<>();
      old.forEach(port -> turns.addAll(RemoteTables.turnsWith(entry, port, border, exitsOf)));
      if (old.stream().allMatch(port -> leadsOn(entry, port)) && coming.addIfSafe(turns)) {
        old.addAll(exitsOf.apply(entry));
        standing.put(entry, old);
      } else {
        write(entry, Exit.DROP);
      }
    }
  }

  /** Packets for a dead link would back up until their time to live ends. */
  private boolean leadsOn(RemoteEntry entry, int port) {
    return border.topology().across(entry.at().port(port)).isPresent();
  }

  private void write(RemoteEntry entry, Exit exit) {
    if (!held.getOrDefault(entry, List.of(Exit.DROP)).equals(List.of(exit))) {
      steps.add(new WriteOrder.RemoteWrite(entry, exit));
      held.compute(entry, (same, was) -> exit.equals(Exit.DROP) ? null : List.of(exit));
    }
  }

  private static Set<Turn> union(Set<Turn> some, Set<Turn> others) {
    Set<Turn> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }
}
