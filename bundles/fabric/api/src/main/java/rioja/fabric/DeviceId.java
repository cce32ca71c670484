package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A RapidIO destination ID of 8 or 16 bits. */
public record DeviceId(@JsonValue int value) implements Comparable<DeviceId> {
  /**
   * The ID that the specification keeps for a boot-code device. It is never assigned, so a manager
   * borrows it as a return address while the routes to its own ID do not work.
   */
  public static final DeviceId SCOUT = new DeviceId(0xFE);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public DeviceId {
    if (value < 0 || value > 0xFFFF) {
      throw new IllegalArgumentException("an ID lies between 0 and 0xFFFF, not " + value);
    }
  }

  /** The high byte: the chassis, where IDs have 16 bits. */
  public int domain() {
    return value >>> 8;
  }

  /** The low byte. */
  public int device() {
    return value & 0xFF;
  }

  @Override
  public int compareTo(DeviceId other) {
    return Integer.compare(value, other.value);
  }

  @Override
  public String toString() {
    return String.format(value > 0xFF ? "0x%04X" : "0x%02X", value);
  }
}
