package rioja.cli.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rioja.cli.Main;
import rioja.cli.RiojaCommand;
import rioja.client.Contexts;
import rioja.lab.host.LabException;

/** Tells a tour, runs its commands and holds it to its claims. */
final class Narrator {
  private static final int LINES_SHOWN = 14;

  private final PrintWriter out;
  private final Map<String, String> environment;
  private final List<String> checked = new ArrayList<>();

  Narrator(PrintWriter out, Path home) {
    this.out = out;
    // The home may hold a login to a real site, which someone could choose during the tour.
    environment = Map.of("RIOJA_HOME", home.toString(), "RIOJA_CONTEXT", Contexts.LAB);
  }

  void chapter(String title, String text) {
    out.println("\n== " + title + " ==");
    say(text);
  }

  void say(String text) {
    out.println("\n" + text);
  }

  /** Runs a rioja command, which must succeed, and shows the start of what it prints. */
  void run(String command, Object... more) {
    run(RiojaCommand.DONE, command, more);
  }

  void runToFail(String command, Object... more) {
    run(RiojaCommand.FAILED, command, more);
  }

  private void run(int expected, String command, Object... more) {
    List<String> arguments =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(more).map(String::valueOf)).toList();
    out.println("\n  $ rioja " + String.join(" ", arguments));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    int status = Main.run(arguments, environment, printed, printed);
    List<String> lines = printed.toString(UTF_8).lines().toList();
    lines.stream().limit(LINES_SHOWN).forEach(line -> out.println(("  " + line).stripTrailing()));
    if (lines.size() > LINES_SHOWN) {
      out.println("  ... and " + (lines.size() - LINES_SHOWN) + " more");
    }
    if (status != expected) {
      throw new LabException("the demo failed: 'rioja " + command + "' exited with " + status);
    }
  }

  void check(boolean holds, String claim) {
    if (!holds) {
      throw new LabException("the demo failed, as this is not so: " + claim);
    }
    checked.add(claim);
    out.println("  [ok] " + claim);
  }

  List<String> checked() {
    return List.copyOf(checked);
  }
}
