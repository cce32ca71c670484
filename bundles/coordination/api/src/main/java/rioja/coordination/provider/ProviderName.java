package rioja.coordination.provider;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** The name of a mutex provider, such as {@code token}. */
public record ProviderName(@JsonValue String text) implements Comparable<ProviderName> {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,31}");

  public static final ProviderName DEFAULT = new ProviderName("token");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ProviderName {
    if (!NAME.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "a provider's name is a lower-case word, such as token, quorum or etcd");
    }
  }

  @Override
  public int compareTo(ProviderName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
