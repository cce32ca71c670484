package rioja.cli.upgrade;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.upgrade.Inventory;
import rioja.platform.BoardName;

@Command(name = "bundles", description = "List the bundles that each board runs.")
public final class BundlesCommand extends RiojaCommand {
  private static final int DIGITS_SHOWN = 12;

  private record Row(BoardName board, Inventory.Bundle bundle) {}

  @Mixin private final BoardsOption boards = new BoardsOption();

  @Override
  public Integer call() {
    Inventory inventory = UpgradeCommand.client(session()).bundles(boards.names);
    List<Row> rows =
        inventory.boards().stream()
            .flatMap(each -> each.bundles().stream().map(bundle -> new Row(each.board(), bundle)))
            .toList();
    session()
        .print(
            inventory,
            () ->
                Table.of(rows)
                    .column("BOARD", Row::board)
                    .column("BUNDLE", row -> row.bundle().name())
                    .column("VERSION", row -> row.bundle().version())
                    .column("STATE", row -> row.bundle().active() ? "active" : "stopped")
                    .column("SHA-256", row -> row.bundle().sha256().substring(0, DIGITS_SHOWN))
                    .toString());
    inventory.silent().forEach(board -> session().note("rioja: there is no answer from " + board));
    return DONE;
  }
}
