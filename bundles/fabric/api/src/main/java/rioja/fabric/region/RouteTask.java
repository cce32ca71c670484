package rioja.fabric.region;

import org.jspecify.annotations.Nullable;
import rioja.fabric.routing.ChassisRoutes;

/**
 * One chassis's part of a change in the region.
 *
 * @param advice routes to prefer to the installed ones, wherever they work and the charter allows
 */
public record RouteTask(Charter charter, @Nullable ChassisRoutes advice) {}
