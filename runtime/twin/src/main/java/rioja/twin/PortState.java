package rioja.twin;

/**
 * A port's registers at one moment.
 *
 * @param carriesData whether data passes its link both ways
 * @param errors its error-stopped bits and latched errors, as in the status register
 */
public record PortState(
    boolean up,
    boolean carriesData,
    Gate gate,
    int errors,
    boolean portWritePending,
    int inboundAckId,
    int outboundAckId) {
  private static final int STOPPED = Port.INPUT_STOPPED | Port.OUTPUT_STOPPED;
  private static final int ERRORS = (SerialBlock.STICKY | STOPPED) & ~Port.PORT_WRITE_PENDING;

  /** What a port's control register lets through. */
  public enum Gate {
    DISABLED,
    LOCKED,
    MAINTENANCE,
    OPEN
  }

  /** Whether its input or its output is error-stopped. */
  public boolean stopped() {
    return (errors & STOPPED) != 0;
  }

  static PortState of(Port port) {
    return new PortState(
        port.peer != null,
        port.dataPeer != null,
        gateOf(port.control),
        port.status & ERRORS,
        (port.status & Port.PORT_WRITE_PENDING) != 0,
        port.inbound,
        port.outbound);
  }

  private static Gate gateOf(int control) {
    if ((control & Port.DISABLE) != 0) {
      return Gate.DISABLED;
    }
    if ((control & Port.LOCKOUT) != 0) {
      return Gate.LOCKED;
    }
    return (control & Port.ENABLES) == Port.ENABLES ? Gate.OPEN : Gate.MAINTENANCE;
  }
}
