package rioja.container.successor.engine;

import java.util.Map;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;
import rioja.routing.balanced.BalancedEngine;

/** A later version of the routing engine, which counts in a system property the plans it makes. */
@Component
public final class SecondEngine implements RoutingEngine {
  public static final String PLANS = "rioja.container.plans";

  private final RoutingEngine search = new BalancedEngine();

  @Override
  public String name() {
    return search.name();
  }

  @Override
  public RouteTables route(RoutingRequest request) {
    System.setProperty(PLANS, Integer.toString(Integer.getInteger(PLANS, 0) + 1));
    return search.route(request);
  }

  @Override
  public Map<ChassisName, ChassisRoutes> routeRegion(RegionRequest request) {
    return search.routeRegion(request);
  }
}
