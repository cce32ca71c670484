package rioja.nms.bridge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.routing.Topology;
import rioja.nms.plan.Demand;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;

/** Turns a charter's crossings into what there is to route in the chassis as it stands. */
final class Demands {
  private final Template template;
  private final Topology inside;
  private final List<PortRef> fibres;
  private final Map<DeviceName, PortRef> senders = new LinkedHashMap<>();

  private Demands(Template template, Fabric fabric, Topology inside) {
    this.template = template;
    this.inside = inside;
    fibres = fabric.fibres();
    for (Topology.Destination each : inside.destinations()) {
      senders.put(fabric.wiring().peerOf(each.port()).orElseThrow().device(), each.port());
    }
  }

  /** Leaves out absent senders, closed fibres, and chassis that the site does not have. */
  static List<Demand> of(Charter charter, Template template, Fabric fabric, Topology inside) {
    Demands demands = new Demands(template, fabric, inside);
    return charter.crossings().stream()
        .filter(crossing -> template.abroad().destinations().containsKey(crossing.to()))
        .map(demands::of)
        .toList();
  }

  private Demand of(Crossing crossing) {
    List<DeviceName> named = crossing.senders();
    Stream<PortRef> endpoints =
        named == null
            ? senders.values().stream()
            : named.stream().flatMap(name -> Stream.ofNullable(senders.get(name)));
    Set<DeviceId> ids = Objects.requireNonNull(template.abroad().ids().get(crossing.to()));
    return new Demand(
        crossing.to(),
        Stream.concat(crossing.inlets().stream().filter(fibres::contains), endpoints).toList(),
        crossing.outlets().stream().filter(outlet -> fibres.contains(outlet.port())).toList(),
        inside.switches().stream()
            .filter(node -> !node.shape().perIngress() && !node.shape().holds(ids))
            .map(Topology.Node::name)
            .collect(Collectors.toSet()));
  }
}
