package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One port of a device, written {@code c0/sw0:3}. An endpoint has only port 0. */
public record PortRef(DeviceName device, int number) implements Comparable<PortRef> {
  private static final Pattern SPELLING = Pattern.compile("(.+):([0-9]{1,3})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static PortRef parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("'" + text + "' does not name a port, such as c0/sw0:3");
    }
    return new PortRef(new DeviceName(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  @Override
  public int compareTo(PortRef other) {
    int byDevice = device.compareTo(other.device);
    return byDevice != 0 ? byDevice : Integer.compare(number, other.number);
  }

  @JsonValue
  @Override
  public String toString() {
    return device + ":" + number;
  }
}
