package rioja.cnms.plan;

import java.util.List;
import java.util.Set;
import rioja.fabric.PortRef;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.RouteTask;
import rioja.fabric.routing.ChassisRoutes;

/**
 * What one chassis is to have.
 *
 * @param routes the engine's, on the paths from the crossings' senders and inlets
 */
public record Target(Ceiling bounds, List<Crossing> crossings, ChassisRoutes routes) {
  /** For a chassis that no fibre joins to another. */
  static final Target ALONE = new Target(Ceiling.NONE, List.of(), ChassisRoutes.EMPTY);

  /** The same, as far as it goes without anything that the chassis does not hold already. */
  public Target within(Ceiling held) {
    Ceiling narrowed = bounds.within(held);
    List<PortRef> open = narrowed.ports();
    return new Target(
        narrowed,
        crossings.stream()
            .map(
                each ->
                    new Crossing(
                        each.to(),
                        each.senders(),
                        each.inlets().stream().filter(open::contains).toList(),
                        each.outlets().stream()
                            .filter(outlet -> open.contains(outlet.port()))
                            .toList()))
            .toList(),
        routes);
  }

  public RouteTask task(long version, Interior installed) {
    return new RouteTask(
        new Charter(version, bounds.ports(), bounds.transits(), crossings),
        installed.holds(routes) ? null : routes);
  }

  /** Whether a chassis has this already. Distances only guide repairs, and are not worth a task. */
  public boolean isMetBy(Charter charter, Interior installed) {
    return Set.copyOf(charter.fibres()).equals(Set.copyOf(bounds.ports()))
        && Set.copyOf(charter.transits()).equals(Set.copyOf(bounds.transits()))
        && withoutDistances(charter.crossings()).equals(withoutDistances(crossings))
        && installed.holds(routes);
  }

  private static List<Crossing> withoutDistances(List<Crossing> crossings) {
    return crossings.stream()
        .map(
            each ->
                new Crossing(
                    each.to(),
                    each.senders(),
                    each.inlets(),
                    each.outlets().stream()
                        .map(outlet -> new Crossing.Outlet(outlet.port(), 0))
                        .toList()))
        .toList();
  }
}
