package rioja.coordination.lock;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Tells one request for a lock from all others. Its maker chooses it, and so can safely ask again.
 */
public record ClaimId(@JsonValue String text) {
  private static final Pattern FORM = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ClaimId {
    if (!FORM.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "a claim's ID is 1 to 64 ASCII letters, digits, '_' or '-'");
    }
  }

  public static ClaimId random() {
    return new ClaimId(UUID.randomUUID().toString());
  }

  @Override
  public String toString() {
    return text;
  }
}
