package rioja.fabric.registers;

/** A value of a port's control register. */
public record PortControl(int bits) {
  public PortGate gate() {
    return PortGate.of(bits);
  }

  /** The width at which the link trained. */
  public int lanes() {
    return switch (bits >>> 27 & 0x7) {
      case 2 -> 4;
      case 3 -> 2;
      case 4 -> 8;
      case 5 -> 16;
      default -> 1;
    };
  }
}
