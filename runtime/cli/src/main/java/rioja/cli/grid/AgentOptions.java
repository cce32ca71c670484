package rioja.cli.grid;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.http.documents.Problem.Kind;

/** Reads the options that only a job's agent knows. */
final class AgentOptions {
  private static final Pattern OPTION =
      Pattern.compile("--(\\w[\\w.-]*)(?:=(.*))?", Pattern.DOTALL);

  private AgentOptions() {}

  /** Takes {@code --name value}, {@code --name=value}, and {@code --name} alone for true. */
  static Map<String, String> parse(List<String> words) {
    Map<String, String> values = new HashMap<>();
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      String word = rest.remove();
      Matcher option = OPTION.matcher(word);
      if (!option.matches()) {
        throw Kind.BAD_INPUT.because(
            "'%s' is not an agent's option, such as --from 2".formatted(word));
      }
      String value = option.group(2);
      if (value == null) {
        value = rest.isEmpty() || rest.element().startsWith("--") ? "true" : rest.remove();
      }
      if (values.put(option.group(1), value) != null) {
        throw Kind.BAD_INPUT.because("--" + option.group(1) + " is given twice");
      }
    }
    return values;
  }
}
