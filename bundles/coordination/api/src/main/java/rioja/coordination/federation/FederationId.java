package rioja.coordination.federation;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** A random name that only a federation's members and its admins know. Every message carries it. */
public record FederationId(@JsonValue String text) {
  private static final Pattern FORM = Pattern.compile("[0-9a-f]{32}");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public FederationId {
    if (!FORM.matcher(text).matches()) {
      throw new IllegalArgumentException("a federation's ID is 32 hex digits");
    }
  }

  public static FederationId random(RandomGenerator random) {
    return new FederationId("%016x%016x".formatted(random.nextLong(), random.nextLong()));
  }
}
