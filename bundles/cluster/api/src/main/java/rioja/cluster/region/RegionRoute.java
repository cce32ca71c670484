package rioja.cluster.region;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/**
 * A route that an operator asked for. It joins its endpoints in both directions.
 *
 * @param paths from {@code a} to {@code b}, and back
 */
public record RegionRoute(DeviceName a, DeviceName b, List<Path> paths) {
  /**
   * One direction.
   *
   * @param chassis those that it passes, both ends included
   * @param entries the table entries that it takes towards the far chassis
   * @param alsoOpens sentences on what else those entries let through
   * @param gap why it is not in force, or null if it is
   */
  public record Path(
      DeviceName from,
      DeviceName to,
      List<ChassisName> chassis,
      List<Hop> fibres,
      List<SharedEntry> entries,
      List<String> alsoOpens,
      @Nullable String gap) {
    public Path {
      chassis = List.copyOf(chassis);
      fibres = List.copyOf(fibres);
      entries = List.copyOf(entries);
      alsoOpens = List.copyOf(alsoOpens);
    }
  }

  /** A fibre, in the direction of travel. */
  public record Hop(PortRef from, PortRef to) {}

  /**
   * The exit for all packets that come in at one port and go to one chassis.
   *
   * @param users the number of routes that take it, this one included
   */
  public record SharedEntry(PortRef ingress, ChassisName to, int exit, int users) {}

  public RegionRoute {
    paths = List.copyOf(paths);
  }
}
