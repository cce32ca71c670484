package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of a chassis, such as {@code c0}. */
public record ChassisName(@JsonValue String text) implements Comparable<ChassisName> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ChassisName {
    Names.require(text, 1, 1, "a chassis, such as c0");
  }

  @Override
  public int compareTo(ChassisName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
