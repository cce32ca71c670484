package rioja.nms.plan;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Wiring;

/** Cold chassis as a routing engine sees them, with the first listed board in every slot. */
public final class OfflinePlan {
  private OfflinePlan() {}

  /** What to ask an engine about these chassis and those of the fibres that join them. */
  public static RegionRequest request(List<Chassis> chassis, List<Link> fibres) {
    Set<ChassisName> names = chassis.stream().map(Chassis::name).collect(Collectors.toSet());
    Predicate<PortRef> inside = port -> names.contains(port.device().chassis());
    return new RegionRequest(
        chassis.stream()
            .map(
                each ->
                    new RegionRequest.Member(
                        each.name(), topology(each.wiring()), ChassisRoutes.EMPTY, false))
            .toList(),
        fibres.stream()
            .filter(fibre -> inside.test(fibre.a()) && inside.test(fibre.b()))
            .map(fibre -> new Topology.Trunk(fibre.a(), fibre.b(), 1))
            .toList());
  }

  /** The topology of a chassis in which everything is present and every link is up. */
  public static Topology topology(Wiring wiring) {
    Predicate<PortRef> onSwitch =
        port -> wiring.device(port.device()).orElseThrow() instanceof Device.Switch;
    return new Topology(
        wiring.switches().stream().map(s -> new Topology.Node(s.name(), s.chip().shape())).toList(),
        wiring.links().stream()
            .filter(link -> onSwitch.test(link.a()) && onSwitch.test(link.b()))
            .map(link -> new Topology.Trunk(link.a(), link.b(), 1))
            .toList(),
        wiring.endpoints().stream()
            .flatMap(e -> wiring.peerOf(e.name().port(0)).map(p -> destination(e, p)).stream())
            .toList());
  }

  /** An endpoint as a routing engine sees it. */
  public static Destination destination(Device.Endpoint endpoint, PortRef attachment) {
    return new Destination(endpoint.id(), attachment, endpoint.kind() == Device.Kind.CONTROLLER);
  }
}
