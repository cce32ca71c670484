package rioja.grid.jobs;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import rioja.fabric.Names;

/** The name of an agent, such as {@code primes}. */
public record AgentName(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public AgentName {
    if (!Names.isPart(text)) {
      throw new IllegalArgumentException(
          "an agent's name is 1 to 32 ASCII letters, digits, '-' or '_'");
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
