package rioja.fabric.registers;

/** What a port lets through, as its control register decides. */
public enum PortGate {
  /** Nothing. The link still trains and answers link requests. */
  LOCKED,
  /** Maintenance packets only, as after a reset. */
  MAINTENANCE,
  /** Everything. */
  OPEN;

  private static final int DISABLE = 0x0080_0000;
  private static final int ENABLES = 0x0060_0000;
  private static final int LOCKOUT = 0x2;

  /** The bits of the control register that make up the gate. */
  public static final int MASK = DISABLE | ENABLES | LOCKOUT;

  public static PortGate of(int control) {
    if ((control & (LOCKOUT | DISABLE)) != 0) {
      return LOCKED;
    }
    return (control & ENABLES) == ENABLES ? OPEN : MAINTENANCE;
  }

  /** The value of the control register with this gate and its other fields unchanged. */
  public int applyTo(int control) {
    int others = control & ~MASK;
    return switch (this) {
      case LOCKED -> others | LOCKOUT;
      case MAINTENANCE -> others;
      case OPEN -> others | ENABLES;
    };
  }
}
