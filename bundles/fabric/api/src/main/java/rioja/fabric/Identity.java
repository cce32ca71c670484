package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A device's identity register: the device type in the high half, its vendor in the low half. */
public record Identity(int register) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Identity parse(String hex) {
    return new Identity(Long.decode(hex).intValue());
  }

  @JsonValue
  @Override
  public String toString() {
    return String.format("0x%08X", register);
  }
}
