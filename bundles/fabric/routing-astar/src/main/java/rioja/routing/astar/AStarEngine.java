package rioja.routing.astar;

import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;
import rioja.routing.core.chassis.ChassisRouter;
import rioja.routing.core.region.RegionPlanner;
import rioja.routing.core.region.Strategy;

/** Finds shortest paths by A*, and between chassis does so over plain up/down turns. */
@Component
public final class AStarEngine implements RoutingEngine {
  @Override
  public String name() {
    return "astar";
  }

  @Override
  public RouteTables route(RoutingRequest request) {
    return ChassisRouter.route(request, Set.of());
  }

  @Override
  public Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request) {
    return RegionPlanner.plan(request, Strategy.PLAIN);
  }
}
