package rioja.cli.upgrade;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cluster.upgrade.Inventory;
import rioja.platform.BoardName;

@Command(
    name = "feature",
    description = "Change the roles of a running board. The change outlasts restarts and upgrades.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExample:", "  rioja feature remove cnms c0/ctl1"})
public final class FeatureCommand extends RiojaCommand {
  private static final String FEATURE = "Such as cnms.";
  private static final String BOARD = "Such as c0/ctl1.";

  @Command(description = "Start a feature's bundles, and those that it requires.")
  void add(
      @Parameters(paramLabel = "FEATURE", description = FEATURE) String feature,
      @Parameters(paramLabel = "BOARD", description = BOARD) BoardName board) {
    set(board, feature, true);
  }

  @Command(description = "Stop a feature's bundles, and remove them.")
  void remove(
      @Parameters(paramLabel = "FEATURE", description = FEATURE) String feature,
      @Parameters(paramLabel = "BOARD", description = BOARD) BoardName board) {
    set(board, feature, false);
  }

  private void set(BoardName board, String feature, boolean wanted) {
    Inventory.Board now = UpgradeCommand.client(session()).setFeature(board, feature, wanted);
    session()
        .print(now, () -> board + " has the features " + String.join(", ", now.features()) + ".");
  }
}
