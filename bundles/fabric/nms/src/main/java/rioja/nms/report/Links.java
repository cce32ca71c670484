package rioja.nms.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;

/** A view lists a link between two switches at both of its ends; people want to hear of it once. */
public final class Links {
  private Links() {}

  /** One port for each link, and both where they disagree. */
  static List<PortView> of(ChassisView view) {
    Map<PortRef, PortView.State> states = new HashMap<>();
    List<PortView> links = new ArrayList<>();
    for (PortView port : view.ports()) {
      if (states.get(port.peer()) != port.state()) {
        links.add(port);
      }
      states.put(port.port(), port.state());
    }
    return links;
  }

  public static boolean leadsToSwitchInService(ChassisView view, PortRef port) {
    return view.ports().stream().anyMatch(far -> port.equals(far.peer()) && far.carriesData());
  }

  /** The far end of each fibre that carries data. */
  public static Map<PortRef, PortRef> fibresInService(ChassisView view) {
    Map<PortRef, PortRef> fibres = new TreeMap<>();
    for (PortView port : view.ports()) {
      PortRef peer = port.peer();
      if (peer != null && port.carriesData() && leavesChassis(port)) {
        fibres.put(port.port(), peer);
      }
    }
    return fibres;
  }

  static boolean leavesChassis(PortView port) {
    PortRef peer = port.peer();
    return peer != null && !peer.device().chassis().equals(port.port().device().chassis());
  }
}
