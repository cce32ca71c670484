package rioja.cli.grid;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.GridClient;
import rioja.grid.jobs.ResourceTree;
import rioja.http.documents.Problem.Kind;
import rioja.platform.BoardName;

/** {@code rioja agency}: each method is one of its commands. */
@Command(
    name = "agency",
    description = "List, drain and resume the boards that run jobs.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExample:", "  rioja agency drain w0 && rioja agency list"})
public final class AgencyCommand extends RiojaCommand {
  private static final String BOARD = "An agency, such as w0.";

  @Command(description = "Show what each agency has, and each neighbouring region's total.")
  void list() {
    ResourceTree tree = grid().resources();
    session().print(tree, () -> describe(tree));
  }

  @Command(description = "Give an agency no more work, and wait until its parts have left.")
  void drain(@Parameters(paramLabel = "BOARD", description = BOARD) BoardName board) {
    ResourceTree tree = grid().drain(board);
    boolean drained =
        tree.agencies().stream()
            .anyMatch(
                each -> each.board().equals(board) && each.state() == ResourceTree.State.DRAINED);
    if (!drained) {
      throw Kind.CONFLICT.because(board + " was resumed meanwhile");
    }
    session().print(tree, () -> board + " is drained.");
  }

  @Command(description = "Give a drained agency work again.")
  void resume(@Parameters(paramLabel = "BOARD", description = BOARD) BoardName board) {
    session().print(grid().resume(board), () -> board + " takes work again.");
  }

  @Command(description = "Forget an agency that is gone for good, so that no job waits for it.")
  void forget(@Parameters(paramLabel = "BOARD", description = BOARD) BoardName board) {
    session().print(grid().forget(board), () -> board + " is forgotten.");
  }

  private GridClient grid() {
    return session().client().grid();
  }

  private static String describe(ResourceTree tree) {
    String agencies =
        Table.of(tree.agencies())
            .column("AGENCY", ResourceTree.Agency::board)
            .column("STATE", ResourceTree.Agency::state)
            .figures("FREE CORES", each -> each.free().cores() + "/" + each.capacity().cores())
            .figures(
                "FREE MIB", each -> each.free().memoryMiB() + "/" + each.capacity().memoryMiB())
            .figures("SPEED", each -> each.capacity().speed())
            .figures("PARTS", ResourceTree.Agency::parts)
            .column("ENDPOINT", ResourceTree.Agency::endpoint)
            .orElse("This region has no agency.");
    Table<ResourceTree.Neighbour> neighbours =
        Table.of(tree.neighbours())
            .column("NEIGHBOUR", ResourceTree.Neighbour::region)
            .figures("FREE POWER", each -> each.freePower() + "/" + each.power());
    return tree.neighbours().isEmpty() ? agencies : agencies + "\n\n" + neighbours;
  }
}
