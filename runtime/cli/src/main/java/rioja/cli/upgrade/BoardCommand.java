package rioja.cli.upgrade;

import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.ReplacementClient;
import rioja.cluster.upgrade.Replacement;
import rioja.platform.BoardName;

@Command(
    name = "board",
    description = "Put a spare in the place of a dead board.",
    subcommands = BoardCommand.Replace.class,
    footer = {"%nExample:", "  rioja board replace c0/ctl1"})
public final class BoardCommand extends RiojaCommand {
  @Command(
      name = "replace",
      description = {
        "Revoke a dead board's certificate, and let a spare of the same name join.",
        "The spare first takes the current release and site. It may be fitted before or after."
      })
  static final class Replace extends RiojaCommand {
    @Parameters(paramLabel = "BOARD", description = "Such as c0/ctl1.")
    private BoardName board = new BoardName("none");

    @Option(names = "--no-wait", description = "Return once the certificate is revoked.")
    private boolean noWait;

    @Option(
        names = "--timeout",
        paramLabel = "TIME",
        description = "How long to wait for the spare. It may still join later. Default: 10m.")
    private Duration timeout = Duration.ofMinutes(10);

    @Override
    public Integer call() {
      ReplacementClient client = session().client().replacement(board);
      Replacement begun = client.begin();
      session().note("Revoked certificates of " + board + ": " + begun.revoked());
      Replacement last = noWait ? begun : client.await(timeout, this::show);
      session()
          .print(
              last,
              () ->
                  noWait
                      ? "The spare " + board + " joins once it has caught up."
                      : board + " is in service, with the current release and site.");
      return DONE;
    }

    private void show(Replacement now) {
      session().note("Waiting for the spare: " + now.detail() + ".");
    }
  }
}
