package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.region.Transit;

/** Shares out the transits of a region so that together they form no cycle. */
final class Transits {
  private static final int SPARE = 4;

  private record Claim(ChassisName chassis, Ceiling.End in, Ceiling.End out, int rank) {}

  private Transits() {}

  /**
   * The transits that a plan makes.
   *
   * @throws PlanningException if the plan can deadlock
   */
  static Map<ChassisName, Ceiling> needed(Network plan) {
    Map<ChassisName, Ceiling> needed = new TreeMap<>();
    for (Interior chassis : plan.chassis()) {
      List<Ceiling.End> ends = plan.ends(chassis.name());
      Dependencies inside = chassis.dependencies(ends);
      requireAcyclic(inside);
      List<Transit> transits = new ArrayList<>();
      for (Ceiling.End in : ends) {
        ends.stream()
            .map(Ceiling.End::port)
            .filter(inside.behind(in.peer()))
            .forEach(out -> transits.add(new Transit(in.port(), out)));
      }
      needed.put(chassis.name(), new Ceiling(ends, transits));
    }
    requireAcyclic(Ceiling.union(needed.values()));
    return needed;
  }

  /**
   * Gives each chassis what it needs, and then as much more as stays acyclic, so that it has room
   * to repair. A needed transit is withheld only if it conflicts with what is reserved.
   *
   * @param needed of the chassis that can be given a charter
   * @param before what each has now, which it keeps if it can
   * @param reserved what no charter can take away
   * @param tops the chassis that have a fibre to an earlier region
   */
  static Map<ChassisName, Ceiling> allot(
      Map<ChassisName, Ceiling> needed,
      Function<ChassisName, Ceiling> before,
      List<Ceiling> reserved,
      Set<ChassisName> tops) {
    List<Ceiling> fixed = new ArrayList<>(reserved);
    List<Claim> claims = new ArrayList<>();
    needed.forEach(
        (chassis, need) -> {
          fixed.add(new Ceiling(need.fibres(), List.of()));
          claims.addAll(claims(chassis, need, before.apply(chassis), tops.contains(chassis)));
        });
    Dependencies graph = Ceiling.union(fixed);
    claims.sort(Comparator.comparingInt(Claim::rank));
    Map<ChassisName, List<Transit>> granted = new HashMap<>();
    Stairways.Grantor grantor =
        (chassis, in, out) ->
            graph.addIfSafe(in.peer(), out.port())
                && granted
                    .computeIfAbsent(chassis, any -> new ArrayList<>())
                    .add(new Transit(in.port(), out.port()));
    Consumer<Claim> press = claim -> grantor.grant(claim.chassis(), claim.in(), claim.out());
    claims.stream().filter(claim -> claim.rank() < SPARE).forEach(press);
    Stairways.build(tops, needed, grantor);
    claims.stream().filter(claim -> claim.rank() >= SPARE).forEach(press);
    Map<ChassisName, Ceiling> allotted = new TreeMap<>();
    needed.forEach(
        (chassis, need) ->
            allotted.put(
                chassis, new Ceiling(need.fibres(), granted.getOrDefault(chassis, List.of()))));
    return allotted;
  }

  private static List<Claim> claims(
      ChassisName chassis, Ceiling need, Ceiling before, boolean top) {
    List<Ceiling.End> ends = new ArrayList<>(need.fibres());
    if (top) {
      ends.add(Ceiling.ABOVE);
    }
    Set<Transit> needed = Set.copyOf(need.transits());
    Set<Transit> held = Set.copyOf(before.transits());
    List<Claim> claims = new ArrayList<>();
    for (Ceiling.End in : ends) {
      for (Ceiling.End out : ends) {
        Transit transit = new Transit(in.port(), out.port());
        boolean turnsBack = in.peer().device().chassis().equals(out.peer().device().chassis());
        int rank =
            (needed.contains(transit) ? 0 : SPARE)
                + (held.contains(transit) ? 0 : 2)
                + (turnsBack ? 1 : 0);
        // No route leaves by the port at which it came, so that is of no use as a spare.
        if (!in.equals(out) || needed.contains(transit)) {
          claims.add(new Claim(chassis, in, out, rank));
        }
      }
    }
    return claims;
  }

  private static void requireAcyclic(Dependencies graph) {
    List<List<PortRef>> cycles = graph.cycles();
    if (!cycles.isEmpty()) {
      throw new PlanningException("its routes could deadlock on the links from " + cycles.get(0));
    }
  }
}
