package rioja.nms.survey;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.PortGate;
import rioja.fabric.site.Device;
import rioja.fabric.site.Slot;

/**
 * The links that a predecessor had in service. A new manager's first survey takes its word for each
 * one whose port shows no event, so that it gets to what has happened since without delay.
 */
public record Hearsay(Map<PortRef, SeenPort> ports) {
  public static final Hearsay NONE = new Hearsay(Map.of());

  /** From a view of the same site. It leaves out the slots whose type of board may have changed. */
  public static Hearsay of(Template template, ChassisView view) {
    Set<SlotName> uncertain =
        template.chassis().slots().stream()
            .filter(slot -> slot.boards().size() > 1)
            .map(Slot::name)
            .collect(Collectors.toSet());
    Predicate<DeviceName> certain = name -> name.slot().filter(uncertain::contains).isEmpty();
    Map<DeviceName, NodeView> nodes =
        view.nodes().stream().collect(Collectors.toMap(NodeView::name, Function.identity()));
    Map<PortRef, SeenPort> ports = new HashMap<>();
    for (PortView port : view.ports()) {
      PortRef far = port.peer();
      if (far != null
          && port.carriesData()
          && certain.test(port.port().device())
          && certain.test(far.device())
          && template.backplane().peerOf(port.port()).filter(far::equals).isPresent()) {
        finding(template.backplane().device(far.device()).orElseThrow(), nodes)
            .ifPresent(
                found -> ports.put(port.port(), new SeenPort(PortGate.OPEN, port.mode(), found)));
      }
    }
    return new Hearsay(ports);
  }

  private static Optional<Finding> finding(Device far, Map<DeviceName, NodeView> nodes) {
    if (!(far instanceof Device.Endpoint spec)) {
      return Optional.of(new Finding.Trunk());
    }
    return Optional.ofNullable(nodes.get(spec.name()))
        .filter(node -> node.state() == DeviceState.ONLINE && node.id().equals(spec.id()))
        .map(node -> new Finding.Node(spec, Finding.Stage.READY, node.identity(), null));
  }
}
