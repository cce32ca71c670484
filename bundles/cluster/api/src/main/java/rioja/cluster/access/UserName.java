package rioja.cluster.access;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** The name of a user of the API. */
public record UserName(@JsonValue String text) {
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._@-]{0,63}");

  /** The holder of the site's root token, who has no account. */
  public static final UserName ROOT = new UserName("root");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public UserName {
    if (!NAME.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "a user's name is 1 to 64 lower-case ASCII letters, digits, '.', '_', '@' or '-'");
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
