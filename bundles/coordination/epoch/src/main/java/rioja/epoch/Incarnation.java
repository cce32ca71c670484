package rioja.epoch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.random.RandomGenerator;

/** A random name for one run of a region's coordinator. The next run remembers only the vote. */
public record Incarnation(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Incarnation {
    requireNonNull(text);
  }

  static Incarnation random(RandomGenerator random) {
    return new Incarnation(Long.toHexString(random.nextLong()));
  }
}
