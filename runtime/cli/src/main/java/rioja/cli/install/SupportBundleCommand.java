package rioja.cli.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import rioja.cli.Main;
import rioja.cli.RiojaCommand;
import rioja.cluster.access.NewToken;
import rioja.http.documents.Problem.Kind;
import rioja.lab.Release;
import rioja.lab.hub.LabFiles;
import rioja.packaging.Archives;
import rioja.packaging.Programs;
import rioja.platform.Json;
import rioja.platform.RefusedException;

@Command(
    name = "support-bundle",
    description =
        "Collect the region's state, and the files and log of a board or lab on this machine. No"
            + " key, token or token's hash goes in.",
    footer = {"%nExample:", "  rioja support-bundle support.zip"})
public final class SupportBundleCommand extends RiojaCommand {
  record Collected(String file, List<String> entries) {}

  private static final int MOST_LOG_BYTES = 4 << 20;
  private static final List<String> QUERIES =
      List.of(
          "alarms",
          "events",
          "nodes",
          "switches",
          "links",
          "errors",
          "site history",
          "network list",
          "locks",
          "upgrade status",
          "bundles",
          "agency list");

  /** Only what is named here is read, so no new secret can slip in. */
  private static final List<String> DATA_FILES =
      List.of(
          "term.json",
          "site.json",
          "events.json",
          "networks.json",
          "overlay.json",
          "enrolments.json",
          "features.json",
          "slots/a/mark.json",
          "slots/a/release.json",
          "slots/b/mark.json",
          "slots/b/release.json");

  private final Map<String, String> entries = new LinkedHashMap<>();

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: rioja-support.zip.")
  private Path file = Path.of("rioja-support.zip");

  @Mixin private final OwnBoard board = new OwnBoard();

  @Spec private @Nullable CommandSpec self;

  @Override
  public Integer call() {
    if (Files.exists(file)) {
      throw Kind.BAD_INPUT.because(file + " exists; name another file");
    }
    try {
      addFile("VERSION", Release.locate().directory().resolve("VERSION"));
      // If nobody answers, each further query would only wait as long again.
      if (query("status")) {
        QUERIES.forEach(this::query);
      }
      if (board.exists()) {
        addBoard();
      }
      addLab();
      Map<String, byte[]> blanked = new LinkedHashMap<>();
      entries.forEach((name, text) -> blanked.put(name, NewToken.blankOut(text).getBytes(UTF_8)));
      Archives.compress(blanked, file);
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot write " + file + ": " + e);
    }
    Collected collected = new Collected(file.toString(), List.copyOf(entries.keySet()));
    session().print(collected, () -> "%s holds %d files.".formatted(file, entries.size()));
    return DONE;
  }

  /** A refusal is worth keeping too. */
  private boolean query(String command) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    for (CommandSpec level = self; level != null; level = level.parent()) {
      for (OptionSpec given : level.commandLine().getParseResult().matchedOptions()) {
        if (given.scopeType() == ScopeType.INHERIT && given.arity().min() > 0) {
          arguments.add(given.longestName() + "=" + given.originalStringValues().get(0));
        }
      }
    }
    arguments.add("--json");
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    int status =
        Main.run(arguments, session().environment(), answer, OutputStream.nullOutputStream());
    entries.put("region/" + command.replace(' ', '-') + ".json", answer.toString(UTF_8));
    if (status != DONE) {
      session().note("'rioja " + command + "' failed; the bundle has its complaint.");
    }
    return status == DONE;
  }

  private void addBoard() throws IOException {
    addFile("board/board.json", board.file());
    entries.put(
        "board/doctor.json", Json.newMapper().writeValueAsString(DoctorCommand.examine(board)));
    try {
      if (board.isTheService()) {
        entries.put("board/journal.log", Programs.run("journalctl", "--namespace=rioja", "-q"));
        entries.put("board/kernel.log", Programs.run("journalctl", "--dmesg", "--lines=2000"));
      }
      for (String name : DATA_FILES) {
        addFile("board/" + name, board.data().resolve(name));
      }
    } catch (RefusedException e) {
      session().note("Some of the board's files are left out: " + e.getMessage());
    }
  }

  private void addLab() throws IOException {
    Path lab = Objects.requireNonNull(new LabFiles(session().home()).hubLog().getParent());
    if (Files.isDirectory(lab)) {
      try (Stream<Path> all = Files.walk(lab, 4)) {
        for (Path log : all.filter(each -> each.toString().endsWith(".log")).sorted().toList()) {
          addFile("lab/" + lab.relativize(log), log);
        }
      }
    }
  }

  /** Of a long file, the end. */
  private void addFile(String name, Path source) {
    if (Files.isRegularFile(source)) {
      try (InputStream content = Files.newInputStream(source)) {
        content.skipNBytes(Math.max(0, Files.size(source) - MOST_LOG_BYTES));
        entries.put(name, new String(content.readNBytes(MOST_LOG_BYTES), UTF_8));
      } catch (IOException e) {
        session().note(source + " is left out: " + e);
      }
    }
  }
}
