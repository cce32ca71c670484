package rioja.cli.fabric;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.NodeView;
import rioja.http.documents.Merged;

@Command(name = "nodes", description = "List the endpoint positions, present or not.")
public final class NodesCommand extends RiojaCommand {
  @Override
  public Integer call() {
    Merged<NodeView> nodes = session().listings().nodes();
    Table<NodeView> table =
        Table.of(nodes.items())
            .column("NODE", NodeView::name)
            .column("ID", NodeView::id)
            .column("KIND", NodeView::kind)
            .column("STATE", NodeView::state)
            .column("ATTACHED TO", NodeView::attachment)
            .column("LABEL", NodeView::label);
    session().print(nodes, node -> node.name().chassis(), table, "No nodes.");
    return DONE;
  }
}
