package rioja.cli.fabric;

import java.util.List;
import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.NodeView;

@Command(name = "nodes", description = "List a chassis's endpoint positions, present or not.")
public final class NodesCommand extends RiojaCommand {
  @Override
  public Integer call() {
    List<NodeView> nodes = session().chassis().nodes();
    Table<NodeView> table =
        Table.of(nodes)
            .column("NODE", NodeView::name)
            .column("ID", NodeView::id)
            .column("KIND", NodeView::kind)
            .column("STATE", NodeView::state)
            .column("ATTACHED TO", NodeView::attachment)
            .column("LABEL", NodeView::label);
    session().print(nodes, table::toString);
    return DONE;
  }
}
