package rioja.platform;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** The name of one board: a controller such as {@code c0/ctl0}, or a worker such as {@code w0}. */
public record BoardName(@JsonValue String text) {
  /** Names stand in etcd's keys and in URLs. */
  private static final String PART = "[A-Za-z0-9][A-Za-z0-9_-]{0,31}";

  private static final Pattern NAME = Pattern.compile(PART + "(/" + PART + "){0,2}");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public BoardName {
    if (!NAME.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "'%s' does not name a board, such as c0/ctl0; each part is 1 to 32 ASCII letters, digits, '-' or '_'"
              .formatted(text));
    }
  }

  /** What the boards of one chassis share, or else the whole name. */
  public String group() {
    return text.split("/", -1)[0];
  }

  @Override
  public String toString() {
    return text;
  }
}
