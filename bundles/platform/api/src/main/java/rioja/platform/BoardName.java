package rioja.platform;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of one board: a controller such as {@code c0/ctl0}, or a worker such as {@code w0}. */
public record BoardName(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public BoardName {
    if (text.isBlank()) {
      throw new IllegalArgumentException("a board needs a name");
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
