package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import rioja.cli.RiojaCommand;
import rioja.http.documents.Problem.Kind;
import rioja.launcher.FactoryReset;
import rioja.launcher.api.Flash;
import rioja.packaging.Programs;

@Command(
    name = "factory-reset",
    description =
        "On a board: drop every upgrade, and restart with the release that was flashed. Its"
            + " identity, its copy of the site and its etcd stay.",
    footer = {"%nExample:", "  sudo rioja factory-reset"})
public final class FactoryResetCommand extends RiojaCommand {
  record Reset(String data, boolean restarted) {}

  @Mixin private final OwnBoard board = new OwnBoard();

  @Override
  public Integer call() {
    Path data = board.data();
    boolean restarted = board.isTheService();
    try {
      new FactoryReset(data, Flash.DEVICE).ask();
      if (restarted) {
        Programs.run("systemctl", "restart", "rioja.service");
      }
    } catch (IOException e) {
      throw Kind.UNAVAILABLE.because("cannot reset the board: " + e);
    }
    session()
        .print(
            new Reset(data.toString(), restarted),
            () ->
                restarted
                    ? "The board runs the release that it was flashed with."
                    : "From its next start, the board runs the release that it is started from.");
    return DONE;
  }
}
