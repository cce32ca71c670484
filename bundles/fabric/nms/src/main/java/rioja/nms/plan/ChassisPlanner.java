package rioja.nms.plan;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Turn;
import rioja.nms.plan.Demand.Flow;

/**
 * Plans a chassis within its charter: first all local pairs, then the routes to other chassis in
 * the room that is left. It starts with the plan that moves least, and tries bolder ones only while
 * some flow for which the charter has an outlet goes without a route.
 */
public final class ChassisPlanner {
  private record Draft(RouteTables local, RemoteRouter remote, Set<Flow> starved) {}

  private final Border border;
  private final Planner planner;
  private final List<Demand> demands;
  private final List<Preference> preferences;
  private final List<List<Turn>> intact;

  private ChassisPlanner(
      Border border, Planner planner, List<Demand> demands, List<Preference> preferences) {
    this.border = border;
    this.planner = planner;
    this.demands = demands;
    this.preferences = preferences;
    intact = planner.pathsInUse();
  }

  /**
   * Tables with no dependency cycle and no transit that the border forbids.
   *
   * @param local the local routes to keep where they work
   * @param preferences the remote routes to keep where they work, the dearest first
   * @throws BlockedException if the engine cannot join the local pairs
   */
  public static ChassisPlan plan(
      RoutingEngine engine,
      Border border,
      List<Demand> demands,
      RouteTables local,
      List<Preference> preferences) {
    if (border.fibres().isEmpty()) {
      RouteTables alone = Planner.plan(engine, border.inside(), local);
      List<ChassisName> cutOff = new RemoteRouter(border, demands, List.of()).cutOff();
      return new ChassisPlan(border, alone, RemoteRoutes.EMPTY, Map.of(), cutOff);
    }
    Planner planner = new Planner(engine, border, local);
    Draft best = new ChassisPlanner(border, planner, demands, preferences).best();
    RemoteRouter remote = best.remote();
    return new ChassisPlan(border, best.local(), remote.routes(), remote.exits(), remote.cutOff());
  }

  private Draft best() {
    RemoteRouter working =
        new RemoteRouter(border, demands, intact).keep(preferences, flow -> true);
    Draft best = around(planner.keeping(join(intact, working.paths())), preferences);
    Set<Flow> starved = best.starved();
    if (starved.isEmpty()) {
      return best;
    }
    // The local repair may have taken turns that the remote one needed: let it go second.
    best = better(best, () -> after(intact, route(intact, preferences, starved)));
    // Intact local routes may stand in the way too.
    best = better(best, () -> after(List.of(), route(List.of(), preferences, starved)));
    for (DeviceName root : planner.roots()) {
      best = better(best, () -> planner.upDown(root).map(local -> around(local, preferences)));
    }
    return best;
  }

  private static Draft better(Draft best, Supplier<Optional<Draft>> bolder) {
    int starved = best.starved().size();
    return starved == 0
        ? best
        : bolder.get().filter(draft -> draft.starved().size() < starved).orElse(best);
  }

  /** Plans the local routes after the remote ones, which then keep their paths if they can. */
  private Optional<Draft> after(List<List<Turn>> local, RemoteRouter remote) {
    List<Preference> laid = join(List.of(remote.routes()::exit), preferences);
    return planner
        .tryKeeping(join(join(local, remote.paths()), intact))
        .map(tables -> around(tables, laid));
  }

  /** Lays the remote routes around local ones. Flows that starve get a second, first turn. */
  private Draft around(RouteTables local, List<Preference> preferred) {
    List<Set<Turn>> taken = List.of(border.turnsOf(local));
    RemoteRouter first = route(taken, preferred, Set.of());
    Draft draft = new Draft(local, first, first.starved());
    return better(
        draft,
        () -> {
          RemoteRouter second = route(taken, preferred, draft.starved());
          return Optional.of(new Draft(local, second, second.starved()));
        });
  }

  private RemoteRouter route(
      List<? extends Collection<Turn>> local, List<Preference> preferred, Set<Flow> urgent) {
    return new RemoteRouter(border, demands, local)
        .keep(urgent.isEmpty() ? List.of() : preferred, urgent::contains)
        .search(urgent::contains)
        .keep(preferred, flow -> true)
        .search(flow -> true);
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
