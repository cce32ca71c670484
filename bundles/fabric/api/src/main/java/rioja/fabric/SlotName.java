package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of a slot within its chassis, such as {@code c0/s3}. */
public record SlotName(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public SlotName {
    Names.require(text, 2, 2, "a slot, such as c0/s3");
  }

  @Override
  public String toString() {
    return text;
  }
}
