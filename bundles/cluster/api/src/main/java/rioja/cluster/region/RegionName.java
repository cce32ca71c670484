package rioja.cluster.region;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import rioja.fabric.Names;

/** The name of a region, as its site file gives it. */
public record RegionName(@JsonValue String text) implements Comparable<RegionName> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public RegionName {
    if (!Names.isPart(text)) {
      throw new IllegalArgumentException(
          "a region's name is 1 to 32 ASCII letters, digits, '-' or '_'");
    }
  }

  @Override
  public int compareTo(RegionName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
