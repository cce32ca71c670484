package rioja.fabric.nms;

import java.util.List;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;

/**
 * What a chassis's hardware holds, whatever its manager meant it to hold.
 *
 * @param view the links and devices at that moment
 * @param ids of the endpoints that answer. A fixed one is taken at the site's word.
 * @param tables one for each ingress port that carries data, over the IDs of the whole site
 * @param isolated the networks that the tables keep apart
 */
public record Reading(
    ChassisView view, List<HeldId> ids, List<Table> tables, List<NetworkSpec> isolated) {
  /** The ID that an endpoint holds. */
  public record HeldId(DeviceName node, DeviceId id) {}

  /** The exits for packets that come in at one port. Any other ID is dropped. */
  public record Table(PortRef ingress, List<Run> runs) {
    public Table {
      runs = List.copyOf(runs);
    }
  }

  /** Every ID of the site from {@code first} to {@code last} leaves by one port. */
  public record Run(DeviceId first, DeviceId last, int port) {}

  public Reading {
    ids = List.copyOf(ids);
    tables = List.copyOf(tables);
    isolated = List.copyOf(isolated);
  }
}
