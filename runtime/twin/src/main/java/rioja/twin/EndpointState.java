package rioja.twin;

import java.util.OptionalInt;

/**
 * An endpoint's registers at one moment.
 *
 * @param id the ID that it holds now
 * @param assignedId the last ID that it held since its reset, leaving aside 0xFE, 0xFF and 0xFFFF
 */
public record EndpointState(
    int id, OptionalInt assignedId, boolean masterEnabled, boolean discovered, int lock) {
  static EndpointState of(Endpoint endpoint) {
    int assigned = endpoint.assignedId;
    return new EndpointState(
        endpoint.id(),
        assigned == Endpoint.UNASSIGNED ? OptionalInt.empty() : OptionalInt.of(assigned),
        endpoint.masterEnabled(),
        (endpoint.read(SerialBlock.GENERAL_CONTROL, 0) & SerialBlock.DISCOVERED) != 0,
        endpoint.stored(Device.HOST_LOCK));
  }
}
