package rioja.cli;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The top-level commands. Other modules add theirs by listing them in {@code
 * META-INF/services/rioja.cli.RiojaCommand}.
 */
final class Commands {
  private static final List<Map.Entry<String, Supplier<RiojaCommand>>> BUILT_IN =
      List.of(Map.entry("status", StatusCommand::new), Map.entry("wait", WaitCommand::new));

  private Commands() {}

  /** Just the named command if it is built in, since picocli is slow to read many; else all. */
  static List<RiojaCommand> toParse(String name) {
    for (Map.Entry<String, Supplier<RiojaCommand>> command : BUILT_IN) {
      if (command.getKey().equals(name)) {
        return List.of(command.getValue().get());
      }
    }
    return Stream.concat(
            BUILT_IN.stream().map(command -> command.getValue().get()),
            ServiceLoader.load(RiojaCommand.class).stream().map(ServiceLoader.Provider::get))
        .toList();
  }
}
