package rioja.nms.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.region.Crossing;

/**
 * What is to be routed to one other chassis.
 *
 * @param sources the ports at which its packets enter: from endpoints, and by open fibres
 * @param outlets the open fibres by which they may leave
 * @param unfit the switches whose tables cannot hold its IDs
 */
public record Demand(
    ChassisName to, List<PortRef> sources, List<Crossing.Outlet> outlets, Set<DeviceName> unfit) {
  /** The packets from one source. */
  record Flow(ChassisName to, PortRef source) {}

  public Demand {
    sources = List.copyOf(sources);
    outlets = List.copyOf(outlets);
    unfit = Set.copyOf(unfit);
  }

  Optional<Crossing.Outlet> outlet(PortRef port) {
    return outlets.stream().filter(each -> each.port().equals(port)).findFirst();
  }

  /** Whether the charter leaves a source any outlet, whatever the turns inside. */
  boolean hasOutletFor(PortRef source, Border border) {
    boolean inlet = border.fibres().contains(source);
    return outlets.stream().anyMatch(out -> !inlet || border.permits(source, out.port()));
  }
}
