package rioja.fabric.network;

import static java.util.Objects.requireNonNull;

import java.util.List;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;

/**
 * Entries of one ingress port that a network holds to one exit.
 *
 * @param local IDs of the port's own chassis
 * @param remote IDs of others. With 16 bits each has the low byte 0, and stands for its whole
 *     chassis
 */
public record Pins(PortRef ingress, int port, List<DeviceId> local, List<DeviceId> remote) {
  public Pins {
    requireNonNull(ingress);
    local = List.copyOf(local);
    remote = List.copyOf(remote);
  }
}
