package rioja.nms;

import java.util.HashMap;
import java.util.Map;
import rioja.cluster.role.Tenure;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.nms.survey.Finding;

/** The ports that must pass no data, whatever lies beyond them. */
final class ShutPorts {
  private ShutPorts() {}

  static Map<PortRef, Finding.Closed> of(Orders orders, PortHistory history, Tenure tenure) {
    Map<PortRef, Finding.Closed> shut = new HashMap<>();
    history
        .quarantined()
        .forEach(
            (port, why) -> shut.put(port, new Finding.Closed(PortView.State.QUARANTINED, why)));
    orders
        .disabledPorts()
        .forEach(
            port ->
                shut.put(port, new Finding.Closed(PortView.State.DISABLED, port + " is disabled")));
    orders
        .template()
        .peerPort()
        .filter(port -> tenure.peerFenced())
        .ifPresent(
            port ->
                shut.put(
                    port,
                    new Finding.Closed(
                        PortView.State.FENCED, "locked out until it confirms that it is standby")));
    return shut;
  }
}
