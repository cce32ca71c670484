package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import rioja.cli.RiojaCommand;
import rioja.lab.Release;

@Command(
    name = "doctor",
    description = "On a board: check what it needs, and say how to mend what is wrong.",
    footer = {"%nExample:", "  sudo rioja doctor"})
public final class DoctorCommand extends RiojaCommand {
  record Report(boolean ok, List<Finding> findings) {}

  @Mixin private final OwnBoard board = new OwnBoard();

  @Override
  public Integer call() throws IOException {
    Report report = examine(board);
    session()
        .print(
            report,
            () ->
                report.findings().stream()
                    .map(Finding::toString)
                    .collect(Collectors.joining("\n")));
    return report.ok() ? DONE : FAILED;
  }

  static Report examine(OwnBoard board) throws IOException {
    List<Finding> findings =
        new Doctor(board.file(), Release.locate().directory(), Path.of("/"), Instant.now())
            .examine();
    return new Report(findings.stream().allMatch(Finding::ok), findings);
  }
}
