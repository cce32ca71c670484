package rioja.fabric.registers;

/** A value of a port's error and status register. */
public record PortStatus(int bits) {
  /** The bits that a write of 1 clears. */
  static final int STICKY = 0x0712_0214;

  private static final int OK = 0x2;
  private static final int INPUT_STOPPED = 0x100;
  private static final int STOPPED = 0x4 | INPUT_STOPPED | 0x1_0000;
  private static final int PORT_WRITE_PENDING = 0x10;

  /** Whether the link has trained. It may still pass nothing. */
  public boolean up() {
    return (bits & OK) != 0;
  }

  /** Whether the port has stopped on an error, as it does when ackIDs disagree. */
  public boolean stopped() {
    return (bits & STOPPED) != 0;
  }

  /** Whether it is what the partner sends that the port has stopped on. */
  public boolean inputStopped() {
    return (bits & INPUT_STOPPED) != 0;
  }

  /** Whether the port had something to report since its events were last re-armed. */
  public boolean eventPending() {
    return (bits & PORT_WRITE_PENDING) != 0;
  }

  /** Whether anything is latched that re-arming would clear. */
  public boolean latched() {
    return (bits & STICKY) != 0;
  }

  public boolean inputError() {
    return (bits & 0x200) != 0;
  }

  public boolean outputError() {
    return (bits & 0x2_0000) != 0;
  }

  public boolean retried() {
    return (bits & 0x10_0000) != 0;
  }

  public boolean dropped() {
    return (bits & 0x0400_0000) != 0;
  }

  PortStatus withoutEvent() {
    return new PortStatus(bits & ~PORT_WRITE_PENDING);
  }

  /** The mask of an ackID on this link: 5, 6 or 12 bits, by its idle sequence. */
  int ackIdMask() {
    return switch (bits >>> 28 & 0x3) {
      case 2 -> 0x3F;
      case 3 -> 0xFFF;
      default -> 0x1F;
    };
  }
}
