package rioja.nms.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Turn;

/**
 * All that the tables of a chassis should hold.
 *
 * @param exits the entries behind {@code remote}, each after the one to which it leads
 * @param cutOff the chassis to which some sender or inlet has no route
 */
public record ChassisPlan(
    Border border,
    RouteTables local,
    RemoteRoutes remote,
    Map<RemoteEntry, Integer> exits,
    List<ChassisName> cutOff) {
  /** Every turn that the tables make. */
  public Set<Turn> turns() {
    Set<Turn> turns = border.turnsOf(local);
    remote.forEach((in, to, out) -> turns.add(new Turn(in.device(), in.number(), out)));
    return turns;
  }
}
