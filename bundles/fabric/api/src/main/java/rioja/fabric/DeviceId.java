package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A RapidIO destination ID of 8 or 16 bits. */
public record DeviceId(@JsonValue int value) implements Comparable<DeviceId> {
  /**
   * The ID that the specification keeps for a boot-code device. It is never assigned, so a manager
   * borrows it as a return address while the routes to its own ID do not work.
   */
  public static final DeviceId SCOUT = new DeviceId(0xFE);

  private static final Pattern SPELLING = Pattern.compile("0[xX]([0-9A-Fa-f]{1,4})|([0-9]{1,5})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public DeviceId {
    if (value < 0 || value > 0xFFFF) {
      throw new IllegalArgumentException("an ID lies between 0 and 0xFFFF, not " + value);
    }
  }

  /** The ID that a text spells, as {@code 0x0102} or {@code 258}, if it spells one. */
  public static Optional<DeviceId> spelledBy(String text) {
    Matcher id = SPELLING.matcher(text);
    if (!id.matches()) {
      return Optional.empty();
    }
    int value =
        id.group(1) != null ? Integer.parseInt(id.group(1), 16) : Integer.parseInt(id.group(2));
    return value > 0xFFFF ? Optional.empty() : Optional.of(new DeviceId(value));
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
