package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;

/**
 * The entries for other chassis as the hardware holds them. One that drops is left out. One has
 * several exits where a chassis's IDs have an entry each, and those disagree.
 */
public record RemoteTables(Map<RemoteEntry, List<Exit>> exits) {
  public RemoteTables {
    exits = Collections.unmodifiableMap(new LinkedHashMap<>(exits));
  }

  /** The ports by which packets leave under an entry. */
  public List<Integer> ports(RemoteEntry entry) {
    return exits.getOrDefault(entry, List.of()).stream()
        .filter(Exit.Port.class::isInstance)
        .map(exit -> ((Exit.Port) exit).number())
        .toList();
  }

  /** As routes to prefer. */
  public Preference on(Border border) {
    return (ingress, to) ->
        ports(border.entry(ingress, to)).stream().mapToInt(Integer::intValue).findFirst();
  }

  /** Every turn that these entries make. */
  Set<Turn> turns(Border border) {
    Set<Turn> turns = new LinkedHashSet<>();
    for (RemoteEntry entry : exits.keySet()) {
      ports(entry).forEach(port -> turns.addAll(turnsWith(entry, port, border)));
    }
    return turns;
  }

  private List<Turn> turnsWith(RemoteEntry entry, int port, Border border) {
    return turnsWith(entry, port, border, this::ports);
  }

  /**
   * The turns that exist because an entry has an exit, given the exits of the others. A flat switch
   * turns whatever its neighbours send it, so those turns hang on two entries.
   */
  static List<Turn> turnsWith(
      RemoteEntry entry, int port, Border border, Function<RemoteEntry, List<Integer>> others) {
    Topology inside = border.inside();
    List<Turn> turns = new ArrayList<>();
    if (border.isFlat(entry.at())) {
      for (PortRef in : inside.trunkPorts(entry.at())) {
        PortRef feeder = inside.across(in).orElseThrow();
        if (feeds(feeder, entry.to(), border, others)) {
          turns.add(new Turn(entry.at(), in.number(), port));
        }
      }
    } else {
      turns.add(new Turn(entry.at(), entry.ingress().number(), port));
    }
    inside
        .across(entry.at().port(port))
        .filter(next -> border.isFlat(next.device()))
        .ifPresent(
            next ->
                others
                    .apply(border.entry(next, entry.to()))
                    .forEach(out -> turns.add(new Turn(next.device(), next.number(), out))));
    return turns;
  }

  private static boolean feeds(
      PortRef exit, ChassisName to, Border border, Function<RemoteEntry, List<Integer>> others) {
    return border.ingressPorts(exit.device()).stream()
        .anyMatch(in -> others.apply(border.entry(in, to)).contains(exit.number()));
  }
}
