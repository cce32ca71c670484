package rioja.nms.plan;

import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/** The place in a switch's tables for the packets to another chassis that come in at one port. */
public record RemoteEntry(PortRef ingress, ChassisName to) {
  /** On a switch with one table, port 0 stands for all. */
  public static RemoteEntry shared(DeviceName at, ChassisName to) {
    return new RemoteEntry(at.port(0), to);
  }

  public DeviceName at() {
    return ingress.device();
  }
}
