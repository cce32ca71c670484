package rioja.epoch;

import static java.util.Objects.requireNonNull;

import rioja.cluster.peer.BoardAddress;
import rioja.coordination.federation.FederationId;

/**
 * A message between two regions.
 *
 * @param origin where the sender takes answers
 */
public record Envelope(
    FederationId federation, Epoch.Participant sender, BoardAddress origin, Message message) {
  public Envelope {
    requireNonNull(federation);
    requireNonNull(sender);
    requireNonNull(origin);
    requireNonNull(message);
  }
}
