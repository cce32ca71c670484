package rioja.routing.balanced;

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

/** Routes a chassis by A*, and a region so that its busiest link carries as little as it can. */
@Component
public final class BalancedEngine implements RoutingEngine {
  @Override
  public String name() {
    return "balanced";
  }

  @Override
  public RouteTables route(RoutingRequest request) {
    return ChassisRouter.route(request, Set.of());
  }

  @Override
  public Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request) {
    return RegionPlanner.plan(request, new Balancing());
  }
}
