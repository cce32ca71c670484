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
  /** The order in which claims are served. */
  private enum Rank {
    WANTED_AND_HELD,
    WANTED,
    HELD,
    PLANNED,
    SPARE
  }

  private record Claim(ChassisName chassis, Ceiling.End in, Ceiling.End out, Rank rank) {
    boolean turnsBack() {
      return in.peer().device().chassis().equals(out.peer().device().chassis());
    }
  }

  /**
   * One way to share the transits out.
   *
   * @param landings how far the ways to and from earlier regions reach
   * @param approaches the transits that tops have to and from those
   */
  private record Allotment(Map<ChassisName, Ceiling> ceilings, int landings, int approaches) {
    static final Comparator<Allotment> BY_REACH =
        Comparator.comparingInt(Allotment::landings).thenComparingInt(Allotment::approaches);
  }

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
   * to repair. A needed transit is withheld only if it conflicts with what is reserved. Networks
   * may use any transit that is held, so those give way only to a wanted route, or to a way to an
   * earlier region that would be missing otherwise.
   *
   * @param planned what the routes of all pairs make, in the chassis that can be given a charter
   * @param wanted the part of that which the routes to be installed make
   * @param before what each has now
   * @param reserved what no charter can take away
   * @param tops the chassis that have a working fibre to an earlier region
   */
  static Map<ChassisName, Ceiling> allot(
      Map<ChassisName, Ceiling> planned,
      Map<ChassisName, Ceiling> wanted,
      Function<ChassisName, Ceiling> before,
      List<Ceiling> reserved,
      Set<ChassisName> tops) {
    List<Ceiling> fixed = new ArrayList<>(reserved);
    List<Claim> claims = new ArrayList<>();
    planned.forEach(
        (chassis, plan) -> {
          fixed.add(new Ceiling(plan.fibres(), List.of()));
          claims.addAll(
              claims(
                  chassis,
                  plan,
                  wanted.getOrDefault(chassis, plan),
                  before.apply(chassis),
                  tops.contains(chassis)));
        });
    claims.sort(Comparator.comparing(Claim::rank).thenComparing(Claim::turnsBack));
    Allotment steady = share(planned, fixed, claims, tops, Rank.PLANNED);
    Allotment reaching = tops.isEmpty() ? steady : share(planned, fixed, claims, tops, Rank.HELD);
    return (Allotment.BY_REACH.compare(reaching, steady) > 0 ? reaching : steady).ceilings();
  }

  /** The ways to and from earlier regions come just before one rank. */
  private static Allotment share(
      Map<ChassisName, Ceiling> planned,
      List<Ceiling> fixed,
      List<Claim> claims,
      Set<ChassisName> tops,
      Rank afterStairs) {
    Dependencies graph = Ceiling.union(fixed);
    Map<ChassisName, List<Transit>> granted = new HashMap<>();
    Stairways.Grantor grantor =
        (chassis, in, out) ->
            graph.addIfSafe(in.peer(), out.port())
                && granted
                    .computeIfAbsent(chassis, any -> new ArrayList<>())
                    .add(new Transit(in.port(), out.port()));
    Consumer<Claim> press = claim -> grantor.grant(claim.chassis(), claim.in(), claim.out());
    claims.stream().filter(claim -> claim.rank().compareTo(afterStairs) < 0).forEach(press);
    int landings = Stairways.build(tops, planned, grantor);
    // A top's own endpoints share trunks with its fibres, and so may need any of these.
    int approaches = 0;
    for (Claim claim : claims) {
      boolean approach =
          tops.contains(claim.chassis())
              && (claim.in().equals(Ceiling.ABOVE) || claim.out().equals(Ceiling.ABOVE));
      approaches += approach && grantor.grant(claim.chassis(), claim.in(), claim.out()) ? 1 : 0;
    }
    claims.stream().filter(claim -> claim.rank().compareTo(afterStairs) >= 0).forEach(press);
    Map<ChassisName, Ceiling> allotted = new TreeMap<>();
    planned.forEach(
        (chassis, plan) ->
            allotted.put(
                chassis, new Ceiling(plan.fibres(), granted.getOrDefault(chassis, List.of()))));
    return new Allotment(allotted, landings, approaches);
  }

  private static List<Claim> claims(
      ChassisName chassis, Ceiling plan, Ceiling want, Ceiling before, boolean top) {
    List<Ceiling.End> ends = new ArrayList<>(plan.fibres());
    // What is held outlasts a fibre that is down, unless another top needs the room.
    if (top || !before.transits().stream().allMatch(Transits::staysInRegion)) {
      ends.add(Ceiling.ABOVE);
    }
    Map<Transit, Rank> ranks = new HashMap<>();
    plan.transits().forEach(each -> ranks.put(each, Rank.PLANNED));
    before.transits().forEach(each -> ranks.put(each, Rank.HELD));
    want.transits()
        .forEach(
            each ->
                ranks.put(each, ranks.get(each) == Rank.HELD ? Rank.WANTED_AND_HELD : Rank.WANTED));
    List<Claim> claims = new ArrayList<>();
    for (Ceiling.End in : ends) {
      for (Ceiling.End out : ends) {
        Transit transit = new Transit(in.port(), out.port());
        // No route leaves by the port at which it came, so that is of no use as a spare.
        if (!in.equals(out) || plan.transits().contains(transit)) {
          claims.add(new Claim(chassis, in, out, ranks.getOrDefault(transit, Rank.SPARE)));
        }
      }
    }
    return claims;
  }

  private static boolean staysInRegion(Transit transit) {
    return !transit.in().equals(Transit.ABOVE) && !transit.out().equals(Transit.ABOVE);
  }

  private static void requireAcyclic(Dependencies graph) {
    List<List<PortRef>> cycles = graph.cycles();
    if (!cycles.isEmpty()) {
      throw new PlanningException("its routes could deadlock on the links from " + cycles.get(0));
    }
  }
}
