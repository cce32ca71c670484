package rioja.cli.fabric;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.SwitchView;
import rioja.http.documents.Merged;

@Command(name = "switches", description = "List the switch positions, present or not.")
public final class SwitchesCommand extends RiojaCommand {
  @Override
  public Integer call() {
    Merged<SwitchView> switches = session().listings().switches();
    Table<SwitchView> table =
        Table.of(switches.items())
            .column("SWITCH", SwitchView::name)
            .column("CHIP", SwitchView::chip)
            .column("STATE", SwitchView::state)
            .column("DRIVER", SwitchView::driver)
            .column("LABEL", SwitchView::label);
    session().print(switches, each -> each.name().chassis(), table, "No switches.");
    return DONE;
  }
}
