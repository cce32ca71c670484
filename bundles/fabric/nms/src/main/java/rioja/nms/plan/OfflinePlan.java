package rioja.nms.plan;

import java.util.function.Predicate;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;

/** The routes that a cold chassis would get with every slot filled. */
public final class OfflinePlan {
  private OfflinePlan() {}

  /** Plans a chassis with the first listed type of board in each slot. */
  public static RouteTables of(Chassis chassis, RoutingEngine engine) {
    return Planner.plan(engine, topology(chassis.wiring()), RouteTables.EMPTY);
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
