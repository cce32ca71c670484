package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;

/**
 * The physical address of a switch or an endpoint: {@code c0/s3/ep0} on the board in a slot, or
 * {@code c0/sw0} for one that belongs to the chassis itself.
 */
public record DeviceName(@JsonValue String text) implements Comparable<DeviceName> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public DeviceName {
    Names.require(text, 2, 3, "a device, such as c0/sw0 or c0/s3/ep0");
  }

  public ChassisName chassis() {
    return new ChassisName(text.substring(0, text.indexOf('/')));
  }

  public Optional<SlotName> slot() {
    int last = text.lastIndexOf('/');
    return last == text.indexOf('/')
        ? Optional.empty()
        : Optional.of(new SlotName(text.substring(0, last)));
  }

  /** The last part of the address. */
  public String device() {
    return text.substring(text.lastIndexOf('/') + 1);
  }

  public PortRef port(int number) {
    return new PortRef(this, number);
  }

  @Override
  public int compareTo(DeviceName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
