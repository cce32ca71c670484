package rioja.fabric.routing;

/**
 * All routes of one chassis.
 *
 * @param local to its own IDs. Packets that arrive by a fibre follow these too.
 */
public record ChassisRoutes(RouteTables local, RemoteRoutes remote) {
  public static final ChassisRoutes EMPTY =
      new ChassisRoutes(RouteTables.EMPTY, RemoteRoutes.EMPTY);
}
