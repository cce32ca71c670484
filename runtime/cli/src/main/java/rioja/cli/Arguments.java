package rioja.cli;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import rioja.http.documents.Problem.Kind;
import rioja.platform.tls.Credentials;

/** Turns arguments into values. */
public final class Arguments {
  private static final Pattern DURATION =
      Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,3})?)(ms|s|m|h|)");
  private static final Map<String, Integer> UNIT_MILLIS =
      Map.of("ms", 1, "s", 1000, "", 1000, "m", 60_000, "h", 3_600_000);

  private Arguments() {}

  static Duration duration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw new TypeConversionException("'" + text + "' is not a time such as 500ms, 30s or 2m");
    }
    int unit = Objects.requireNonNull(UNIT_MILLIS.get(parts.group(2)));
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit));
  }

  static URI address(String text) {
    try {
      return new URI(text.strip());
    } catch (URISyntaxException e) {
      throw Kind.BAD_INPUT.because("'" + text + "' is not an address such as https://ctl0:8443");
    }
  }

  public static Credentials credentials(Path directory) {
    try {
      return Credentials.in(directory);
    } catch (IllegalArgumentException e) {
      throw Kind.BAD_INPUT.because(String.valueOf(e.getMessage()));
    }
  }

  /** Shows a value type's own complaint, without the name of its exception. */
  static <T> ITypeConverter<T> checked(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }
}
