package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;

/** Asks an engine for a region's routes, checks them, and says what each chassis is to have. */
public final class RegionPlanner {
  /**
   * What the planner is told.
   *
   * @param silent the chassis that can be given nothing
   * @param held the most that may be in force in each chassis
   * @param reserved the part of that which no charter can take away
   * @param tops the chassis that have a working fibre to an earlier region
   */
  public record Brief(
      Network installed,
      Set<ChassisName> silent,
      Demand demand,
      Function<ChassisName, Ceiling> held,
      Map<ChassisName, Ceiling> reserved,
      Set<ChassisName> tops) {}

  /**
   * What it answers.
   *
   * @param routes of all pairs, wanted or not
   * @param targets for each chassis that is not silent
   */
  public record Plan(Network routes, NavigableMap<ChassisName, Target> targets) {}

  private record Answer(Network routes, Set<ChassisName> silent) {}

  private @Nullable Answer last;

  /**
   * Plans a region.
   *
   * @param engine is asked for only if some fibre may carry data
   * @throws PlanningException if the engine fails, or its answer could deadlock
   */
  public Plan plan(Brief brief, Supplier<RoutingEngine> engine) {
    Answer before = last;
    last = null;
    Network routes =
        before != null && stillServes(before, brief) ? before.routes() : ask(brief, engine);
    Map<ChassisName, Ceiling> needed = Transits.needed(routes);
    last = new Answer(routes, brief.silent());
    needed.keySet().removeAll(brief.silent());
    Crossings crossings = new Crossings(routes, brief.demand());
    Network wanted = wanted(routes, crossings);
    Map<ChassisName, Ceiling> allotted =
        Transits.allot(
            needed,
            Transits.needed(wanted),
            brief.held(),
            List.copyOf(brief.reserved().values()),
            brief.tops());
    NavigableMap<ChassisName, Target> targets = new TreeMap<>();
    for (Interior chassis : brief.installed().chassis()) {
      ChassisName name = chassis.name();
      Ceiling bounds = allotted.get(name);
      if (bounds != null) {
        targets.put(
            name, new Target(bounds, crossings.of(name), wanted.find(name).orElseThrow().routes()));
      } else if (!brief.silent().contains(name)) {
        targets.put(name, Target.ALONE);
      }
    }
    return new Plan(routes, targets);
  }

  /** Has the next plan come from the engine. */
  public void forget() {
    last = null;
  }

  /** The part of a plan that is to be installed. */
  private static Network wanted(Network routes, Crossings crossings) {
    return new Network(
        routes.chassis().stream()
            .map(
                each ->
                    each.with(
                        new ChassisRoutes(
                            each.routes().local(), crossings.takeRoutes(each.name()))))
            .toList(),
        routes.fibres());
  }

  /** On demand most of an answer is not installed yet, and the next route can be taken from it. */
  private static boolean stillServes(Answer answer, Brief brief) {
    return !brief.demand().allPairs()
        && answer.silent().equals(brief.silent())
        && answer.routes().fibres().equals(brief.installed().fibres())
        && answer.routes().chassis().stream()
            .allMatch(
                planned ->
                    brief
                        .installed()
                        .find(planned.name())
                        .filter(
                            now ->
                                now.topology().equals(planned.topology())
                                    && planned.holds(now.routes()))
                        .isPresent());
  }

  private static Network ask(Brief brief, Supplier<RoutingEngine> engine) {
    Network installed = brief.installed();
    List<Interior> joined =
        installed.chassis().stream()
            .filter(each -> !installed.ends(each.name()).isEmpty())
            .toList();
    if (joined.isEmpty()) {
      return new Network(List.of(), List.of());
    }
    Map<ChassisName, ChassisRoutes> answer = answer(engine.get(), request(joined, brief));
    return new Network(
        joined.stream()
            .map(
                each ->
                    brief.silent().contains(each.name())
                        ? each
                        : each.with(part(answer, each.name())))
            .toList(),
        installed.fibres());
  }

  private static RegionRequest request(List<Interior> joined, Brief brief) {
    List<ChassisName> names = joined.stream().map(Interior::name).toList();
    List<RegionRequest.Member> members = new ArrayList<>();
    Map<PortRef, PortRef> shown = new HashMap<>();
    for (Interior chassis : joined) {
      ChassisName name = chassis.name();
      if (brief.silent().contains(name)) {
        List<Ceiling.End> ends = brief.installed().ends(name);
        StandIn standIn = new StandIn(chassis, ends);
        ends.forEach(end -> shown.put(end.port(), standIn.port(end.port())));
        members.add(standIn.member(names, brief.held().apply(name)));
      } else {
        members.add(new RegionRequest.Member(name, chassis.topology(), chassis.routes(), false));
      }
    }
    return new RegionRequest(
        members,
        brief.installed().fibres().stream()
            .map(
                f ->
                    new Topology.Trunk(
                        shown.getOrDefault(f.a(), f.a()),
                        shown.getOrDefault(f.b(), f.b()),
                        f.weight()))
            .toList());
  }

  private static Map<ChassisName, ChassisRoutes> answer(
      RoutingEngine engine, RegionRequest request) {
    try {
      return engine.routeRegion(request);
    } catch (RuntimeException | Error failure) {
      throw new PlanningException("it failed with " + failure);
    }
  }

  private static ChassisRoutes part(Map<ChassisName, ChassisRoutes> answer, ChassisName chassis) {
    ChassisRoutes routes = answer.get(chassis);
    if (routes == null) {
      throw new PlanningException("it left out " + chassis);
    }
    return routes;
  }
}
