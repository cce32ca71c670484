package rioja.gridmanager;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;

/** Counts the switches between endpoints, over the links that carry data. */
public final class Hops {
  private Hops() {}

  public static Map<DeviceName, Integer> from(DeviceName endpoint, List<ChassisView> views) {
    Map<DeviceName, List<DeviceName>> links = new HashMap<>();
    for (PortView port : views.stream().flatMap(view -> view.ports().stream()).toList()) {
      PortRef peer = port.peer();
      if (peer != null && port.carriesData()) {
        links.computeIfAbsent(port.port().device(), any -> new ArrayList<>()).add(peer.device());
        links.computeIfAbsent(peer.device(), any -> new ArrayList<>()).add(port.port().device());
      }
    }
    Map<DeviceName, Integer> hops = new HashMap<>(Map.of(endpoint, -1));
    Queue<DeviceName> open = new ArrayDeque<>(List.of(endpoint));
    for (DeviceName at = open.poll(); at != null; at = open.poll()) {
      int further = requireNonNull(hops.get(at)) + 1;
      links.getOrDefault(at, List.of()).stream()
          .filter(next -> hops.putIfAbsent(next, further) == null)
          .forEach(open::add);
    }
    return hops;
  }
}
