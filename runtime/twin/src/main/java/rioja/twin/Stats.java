package rioja.twin;

/**
 * Running totals. Only writes through an {@link Adapter} add to the last three; faults do not.
 *
 * @param maintenance remote maintenance transactions, answered or not
 * @param routeChanges for each write, the assigned IDs whose exit it changed on any ingress port
 * @param unsafeStates writes that made a new forwarding loop or channel dependency cycle
 * @param portResets resets of a port, or of a whole device by a link request
 */
public record Stats(long maintenance, long routeChanges, long unsafeStates, long portResets) {
  /** What was added after {@code earlier} was taken. */
  public Stats since(Stats earlier) {
    return new Stats(
        maintenance - earlier.maintenance,
        routeChanges - earlier.routeChanges,
        unsafeStates - earlier.unsafeStates,
        portResets - earlier.portResets);
  }
}
