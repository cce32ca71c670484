package rioja.cluster.store;

import java.util.List;

/**
 * Whether the store answers.
 *
 * @param problem why the last attempt failed, or an empty text while connected
 */
public record Health(List<String> endpoints, State state, String problem) {
  /** How the connection stands. */
  public enum State {
    /** Starting, or moving to another member. Calls wait. */
    CONNECTING,
    CONNECTED,
    /** Every member was tried and none serves. Calls fail at once. */
    UNREACHABLE
  }

  public Health {
    endpoints = List.copyOf(endpoints);
  }
}
