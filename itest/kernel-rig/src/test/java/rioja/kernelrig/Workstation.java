package rioja.kernelrig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rioja.lab.host.Child;
import rioja.platform.Json;

/**
 * The integrator's machine: a folder, and a network of its own. That has one bridge, which joins it
 * to the guests and leads nowhere else.
 */
final class Workstation implements AutoCloseable {
  record Outcome(int status, String out, String err) {}

  private static final String NETWORK =
      """
      ip link set lo up
      ip link add lan type bridge
      ip address add 10.0.0.1/24 dev lan
      ip link set lan up
      for tap in ctl0 ctl1; do
        ip tuntap add $tap mode tap
        ip link set $tap master lan up
      done
      echo ready
      exec sleep infinity
      """;

  private final Path folder;
  private final Child namespace;
  private String profile = "";

  Workstation(Path folder) {
    this.folder = folder;
    List<String> command = List.of("unshare", "--net", "sh", "-ec", NETWORK);
    namespace = new Child("the network", command, folder.resolve("network.log"));
    namespace.start();
    namespace.await(() -> namespace.hasSaid("ready"));
  }

  /** The shell blocks of a page of the manual. */
  static List<String> commandsOf(Path page) throws IOException {
    return Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  Path folder() {
    return folder;
  }

  /** Lines that run before each later script. */
  void remember(String lines) {
    profile += lines + "\n";
  }

  List<String> inside(List<String> command) {
    List<String> entry =
        List.of("nsenter", "--net", "--target", "" + namespace.pid().orElseThrow());
    return Stream.concat(entry.stream(), command.stream()).toList();
  }

  String ok(String script) {
    Outcome outcome = run(script);
    assertThat(outcome.status()).as("%s%n%s%s", script, outcome.out(), outcome.err()).isZero();
    return outcome.out();
  }

  JsonNode json(String command) {
    try {
      return Json.newMapper().readTree(ok(command + " --json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Outcome run(String script) {
    try {
      Path err = Files.createTempFile(folder, "command", ".err");
      ProcessBuilder shell =
          new ProcessBuilder(inside(List.of("timeout", "30m", "bash", "-ec", profile + script)))
              .directory(folder.toFile())
              .redirectInput(new File("/dev/null"))
              .redirectError(err.toFile());
      shell.environment().keySet().removeIf(name -> name.startsWith("RIOJA_"));
      shell.environment().put("HOME", folder.toString());
      Process process = shell.start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Outcome(process.onExit().join().exitValue(), out, Files.readString(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    namespace.close();
  }
}
