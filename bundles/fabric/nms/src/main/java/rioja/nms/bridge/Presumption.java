package rioja.nms.bridge;

import java.util.Set;
import java.util.stream.Collectors;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.Device;

/**
 * A predecessor's view that etcd could not confirm, taken for the ordinary routes that networks
 * hide. It may be out of date, which does no harm while they stay hidden. So it is given up at the
 * first change of a link or a network, unless a charter has come by then.
 */
public record Presumption(ChassisView view) {
  /** Whether the same links carry data, the controllers' own aside. */
  public boolean hasLinksOf(ChassisView now) {
    return links(view).equals(links(now));
  }

  private static Set<PortRef> links(ChassisView view) {
    Set<PortRef> controllers =
        view.nodes().stream()
            .filter(node -> node.kind() == Device.Kind.CONTROLLER)
            .map(node -> node.name().port(0))
            .collect(Collectors.toSet());
    return view.ports().stream()
        .filter(PortView::carriesData)
        .filter(port -> !controllers.contains(port.peer()))
        .map(PortView::port)
        .collect(Collectors.toSet());
  }
}
