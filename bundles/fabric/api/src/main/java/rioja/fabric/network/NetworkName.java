package rioja.fabric.network;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import rioja.fabric.Names;

/** The name of a logical network. */
public record NetworkName(@JsonValue String text) implements Comparable<NetworkName> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public NetworkName {
    if (!Names.isPart(text)) {
      throw new IllegalArgumentException(
          "a network's name is 1 to 32 ASCII letters, digits, '-' or '_', and begins with a letter or a digit");
    }
  }

  @Override
  public int compareTo(NetworkName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
