package rioja.nms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * Orders the writes from the tables that are to the tables that should be, so that no state on the
 * way has a loop or a dependency cycle.
 *
 * <p>Routes are written from the destination outwards, a switch at a time. Packets may still be on
 * a route after it is replaced, so its turns count until the next drain. A working route is
 * withdrawn ahead of its replacement only when nothing else can go on.
 */
public final class WriteOrder {
  /** One thing to do. */
  public sealed interface Step {}

  /** Set one entry. */
  public record Write(Entry entry, Exit exit) implements Step {}

  /** Set one entry for another chassis. */
  public record RemoteWrite(RemoteEntry entry, Exit exit) implements Step {}

  /** Wait until no packet can be left on a withdrawn route. */
  public record Drain() implements Step {}

  /**
   * The steps, with the turns that the next schedule must respect until the fabric has drained.
   *
   * @param phases the turns that are occupied between one drain and the next
   */
  public record Schedule(List<Step> steps, List<Set<Turn>> phases) {
    /** If all steps are done. */
    public Set<Turn> occupiedAtEnd() {
      return phases.get(phases.size() - 1);
    }

    /** If they are broken off. */
    public Set<Turn> occupiedAtAnyTime() {
      return phases.stream().flatMap(Set::stream).collect(Collectors.toSet());
    }
  }

  private final Border border;
  private final Topology topology;
  private final Set<Turn> background;
  private final Map<Entry, Set<Exit>> held;
  private final Map<Entry, Exit> pending = new LinkedHashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Set<Turn>> phases = new ArrayList<>();
  private TurnGraph occupied;

  private WriteOrder(
      Border border, Map<Entry, Set<Exit>> held, RouteTables target, Set<Turn> background) {
    this.border = border;
    this.topology = border.topology();
    this.background = background;
    this.held = border.withStubs(held);
    held.forEach(
        (entry, exits) -> {
          Integer port = target.exits().get(entry);
          Exit wanted = port == null ? Exit.DROP : Exit.port(port);
          if (!exits.equals(Set.of(wanted))) {
            pending.put(entry, wanted);
          }
        });
    occupied = new TurnGraph(border);
  }

  /**
   * Schedules a change.
   *
   * @param held every managed entry, a switch at a time, with the exits that it has on any ingress
   *     port. An entry with none belongs to a switch that passes no data yet.
   * @param target tables with no dependency cycle
   * @param draining turns that packets may still be taking from before
   */
  public static Schedule of(
      Topology topology, Map<Entry, Set<Exit>> held, RouteTables target, Set<Turn> draining) {
    return of(Border.closed(topology), held, target, draining, Set.of());
  }

  /** The same within a border, beside {@code background} turns that no drain removes. */
  static Schedule of(
      Border border,
      Map<Entry, Set<Exit>> held,
      RouteTables target,
      Set<Turn> draining,
      Set<Turn> background) {
    return new WriteOrder(border, held, target, background).schedule(draining);
  }

  private Schedule schedule(Set<Turn> draining) {
    if (pending.isEmpty()) {
      return new Schedule(List.of(), List.of(draining));
    }
    Set<Entry> broken = brokenEntries();
    finishAll(entry -> exits(entry).isEmpty());
    occupied = turnsHeld();
    draining.forEach(occupied::add);
    finishAll(entry -> broken.contains(entry) && Exit.DROP.equals(pending.get(entry)));
    if (!advance()) {
      withdraw(broken::contains);
      if (!advance()) {
        withdraw(entry -> true);
        if (!advance()) {
          throw new IllegalArgumentException("the target tables have a dependency cycle");
        }
      }
    }
    finishAll(entry -> true);
    phases.add(occupied.turns());
    return new Schedule(List.copyOf(steps), List.copyOf(phases));
  }

  /** Writes every new exit that can be written safely, and tells whether that was all of them. */
  private boolean advance() {
    int before;
    do {
      before = pending.size();
      finishAll(entry -> pending.get(entry) instanceof Exit.Port port && claim(entry, port));
    } while (pending.size() < before);
    return pending.values().stream().allMatch(Exit.DROP::equals);
  }

  private boolean claim(Entry entry, Exit.Port exit) {
    boolean leadsToUnfinished =
        topology
            .across(entry.at().port(exit.number()))
            .filter(next -> pending.containsKey(new Entry(next.device(), entry.destination())))
            .isPresent();
    return !leadsToUnfinished && occupied.addIfSafe(turnsThrough(entry, exit));
  }

  private void withdraw(Predicate<Entry> which) {
    for (Entry entry : List.copyOf(pending.keySet())) {
      if (which.test(entry) && !exits(entry).equals(Set.of(Exit.DROP))) {
        write(entry, Exit.DROP);
      }
    }
    steps.add(new Drain());
    phases.add(occupied.turns());
    occupied = turnsHeld();
  }

  private void finishAll(Predicate<Entry> ready) {
    for (Map.Entry<Entry, Exit> each : List.copyOf(pending.entrySet())) {
      if (ready.test(each.getKey())) {
        write(each.getKey(), each.getValue());
      }
    }
  }

  private void write(Entry entry, Exit exit) {
    steps.add(new Write(entry, exit));
    held.put(entry, Set.of(exit));
    pending.remove(entry, exit);
  }

  private TurnGraph turnsHeld() {
    TurnGraph graph = new TurnGraph(border);
    background.forEach(graph::add);
    held.forEach(
        (entry, exits) -> exits.forEach(exit -> turnsAfter(entry, exit).forEach(graph::add)));
    return graph;
  }

  /** The turns that exist because this entry has this exit: into it, and on from it. */
  private List<Turn> turnsThrough(Entry entry, Exit.Port exit) {
    List<Turn> turns = turnsAfter(entry, exit);
    if (topology.across(entry.at().port(exit.number())).isPresent()) {
      for (PortRef in : topology.trunkPorts(entry.at())) {
        PortRef feeder = topology.across(in).orElseThrow();
        if (exits(new Entry(feeder.device(), entry.destination()))
            .contains(Exit.port(feeder.number()))) {
          turns.add(new Turn(entry.at(), in.number(), exit.number()));
        }
      }
    }
    return turns;
  }

  private List<Turn> turnsAfter(Entry entry, Exit exit) {
    List<Turn> turns = new ArrayList<>();
    Optional<PortRef> arrival =
        exit instanceof Exit.Port port
            ? topology.across(entry.at().port(port.number()))
            : Optional.empty();
    arrival.ifPresent(
        in -> {
          for (Exit next : exits(new Entry(in.device(), entry.destination()))) {
            if (next instanceof Exit.Port out
                && topology.across(in.device().port(out.number())).isPresent()) {
              turns.add(new Turn(in.device(), in.number(), out.number()));
            }
          }
        });
    return turns;
  }

  /** The entries to be written from which no packet arrives now. */
  private Set<Entry> brokenEntries() {
    RouteTables now = agreed(held);
    Set<Entry> broken = new HashSet<>(pending.keySet());
    for (Topology.Destination destination : border.inside().destinations()) {
      for (Topology.Node node : topology.switches()) {
        Entry entry = new Entry(node.name(), destination.id());
        if (broken.contains(entry) && !now.path(topology, node.name(), destination).isEmpty()) {
          broken.remove(entry);
        }
      }
    }
    return broken;
  }

  /** The entries for which all ingress ports name the same exit port. */
  public static RouteTables agreed(Map<Entry, Set<Exit>> held) {
    Map<Entry, Integer> ports = new HashMap<>();
    held.forEach(
        (entry, exits) -> {
          if (exits.size() == 1 && exits.iterator().next() instanceof Exit.Port port) {
            ports.put(entry, port.number());
          }
        });
    return new RouteTables(ports);
  }

  private Set<Exit> exits(Entry entry) {
    return held.getOrDefault(entry, Set.of());
  }
}
