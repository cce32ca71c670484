package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonValue;

/** The width of the IDs that a fabric's packets carry. */
public enum IdSize {
  BITS_8(8),
  BITS_16(16);

  private final int bits;

  IdSize(int bits) {
    this.bits = bits;
  }

  @JsonValue
  public int bits() {
    return bits;
  }

  /** The ID of an endpoint after reset, which also steers maintenance requests. */
  public DeviceId probe() {
    return new DeviceId((1 << bits) - 1);
  }
}
