package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of a chassis, such as {@code c0}. */
public record ChassisName(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ChassisName {
    Names.require(text, 1, 1, "a chassis, such as c0");
  }

  @Override
  public String toString() {
    return text;
  }
}
