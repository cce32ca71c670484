package rioja.fabric.region;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/**
 * What one chassis does with the packets for another.
 *
 * @param senders its endpoints that need a route there, or null for all of them
 * @param inlets the bridge ports at which such packets may arrive
 * @param outlets the bridge ports beyond which they are carried on
 */
public record Crossing(
    ChassisName to,
    @Nullable List<DeviceName> senders,
    List<PortRef> inlets,
    List<Outlet> outlets) {
  /**
   * A way out.
   *
   * @param distance the number of fibres that packets cross from here, this one included
   */
  public record Outlet(PortRef port, int distance) {}

  public Crossing {
    senders = senders == null ? null : List.copyOf(senders);
    inlets = List.copyOf(inlets);
    outlets = List.copyOf(outlets);
  }
}
