package rioja.fabric.region;

import java.util.List;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.RemoteRoutes;

/**
 * How a chassis stands in its region.
 *
 * @param charter the one that its tables keep to
 * @param routes on the paths from the charter's senders and inlets, and nowhere else
 * @param cutOff the chassis to which the charter leaves some sender no way
 */
public record Bridging(Charter charter, RemoteRoutes routes, List<ChassisName> cutOff) {
  public static final Bridging NONE = new Bridging(Charter.NONE, RemoteRoutes.EMPTY, List.of());

  public Bridging {
    cutOff = List.copyOf(cutOff);
  }
}
