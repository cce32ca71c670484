package rioja.fabric.nms;

import java.util.List;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RouteTables;

/**
 * A chassis as its primary saw it after a round of work. It lists every position of the template,
 * present or not, in the template's order. An idle chassis always gives an equal view.
 *
 * @param siteRevision the revision of the site that was in force
 */
public record ChassisView(
    ChassisName chassis,
    Term term,
    long siteRevision,
    List<SlotView> slots,
    List<NodeView> nodes,
    List<SwitchView> switches,
    List<PortView> ports,
    RouteTables routes,
    Bridging bridging) {
  public ChassisView {
    slots = List.copyOf(slots);
    nodes = List.copyOf(nodes);
    switches = List.copyOf(switches);
    ports = List.copyOf(ports);
  }
}
