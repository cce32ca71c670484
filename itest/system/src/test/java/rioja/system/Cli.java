package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rioja.cli.Main;
import rioja.http.documents.Merged;
import rioja.lab.Release;

/**
 * The rioja command in one environment. A command line is split at its spaces; the arguments after
 * it are passed whole.
 */
record Cli(Map<String, String> environment) {
  static Cli in(Path home) {
    return new Cli(Map.of("RIOJA_HOME", home.toString()));
  }

  /** With another user's token. */
  Cli as(String token) {
    Map<String, String> more = new HashMap<>(environment);
    more.put("RIOJA_TOKEN", token);
    return new Cli(more);
  }

  /** Runs it in this process, which saves the start of a JVM. */
  Outcome run(String line, Object... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(arguments(line, more), environment, out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  String ok(String line, Object... more) {
    return run(line, more).exits(0).out();
  }

  <T> T json(Class<T> type, String line, Object... more) {
    return run(line + " --json", more).exits(0).as(type);
  }

  /** The rows of a listing, whether or not a chassis was silent. */
  <T> List<T> items(Class<T> type, String line) {
    return merged(type, line).items();
  }

  <T> Merged<T> merged(Class<T> type, String line) {
    return Outcome.JSON.convertValue(
        json(JsonNode.class, line),
        Outcome.JSON.getTypeFactory().constructParametricType(Merged.class, type));
  }

  /** Starts the release's own program, in the plainest locale. */
  Process launch(String line, Object... more) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Release.locate().cli().toString());
    builder.command().addAll(arguments(line, more));
    builder.environment().keySet().removeIf(name -> name.startsWith("RIOJA_"));
    builder.environment().put("LC_ALL", "C");
    builder.environment().putAll(environment);
    return builder.start();
  }

  Outcome spawn(String line, Object... more) throws IOException, InterruptedException {
    return outcome(launch(line, more));
  }

  /** For a program that says too little on standard error to fill a pipe. */
  static Outcome outcome(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }

  private static List<String> arguments(String line, Object... more) {
    return Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf)).toList();
  }
}
