package rioja.grid.agent;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a user gave a job: {@code --from 2} is the argument {@code from}. */
public record Arguments(Map<String, String> values) {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?[0-9][0-9_]{0,29}(\\.[0-9]{1,18})?([eE][0-9]{1,2})?");

  public Arguments {
    values = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(values)));
  }

  /** Refuses any other argument, since it is probably a slip. */
  public void allowOnly(String... names) {
    for (String given : values.keySet()) {
      if (!List.of(names).contains(given)) {
        throw new IllegalArgumentException(
            "this agent has no --%s; it takes --%s".formatted(given, String.join(", --", names)));
      }
    }
  }

  public Optional<String> optional(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public String text(String name) {
    return optional(name)
        .orElseThrow(() -> new IllegalArgumentException("this agent needs --" + name));
  }

  /** A whole number, which may be written as {@code 1_000_000} or {@code 1e6}. */
  public long number(String name) {
    String text = text(name).strip();
    String complaint =
        "--%s takes a whole number, such as 1000000 or 1e6, not '%s'".formatted(name, text);
    if (!NUMBER.matcher(text).matches()) {
      throw new IllegalArgumentException(complaint);
    }
    try {
      return new BigDecimal(text.replace("_", "")).longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(complaint, e);
    }
  }

  /** An option with no value is {@code true}. */
  public boolean flag(String name) {
    String text = optional(name).orElse("false");
    if (!text.matches("true|false")) {
      throw new IllegalArgumentException("--%s takes no value but true or false".formatted(name));
    }
    return text.equals("true");
  }
}
