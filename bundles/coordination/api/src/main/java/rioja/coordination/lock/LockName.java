package rioja.coordination.lock;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** The name of a lock. A lock needs no creating: every name is one. */
public record LockName(@JsonValue String text) implements Comparable<LockName> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public LockName {
    if (!NAME.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "a lock's name is 1 to 64 ASCII letters, digits, '.', '_' or '-', and begins with a letter or digit");
    }
  }

  @Override
  public int compareTo(LockName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
