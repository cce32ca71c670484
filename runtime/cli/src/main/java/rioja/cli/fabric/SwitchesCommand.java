package rioja.cli.fabric;

import java.util.List;
import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.SwitchView;

@Command(name = "switches", description = "List a chassis's switch positions, present or not.")
public final class SwitchesCommand extends RiojaCommand {
  @Override
  public Integer call() {
    List<SwitchView> switches = session().chassis().switches();
    Table<SwitchView> table =
        Table.of(switches)
            .column("SWITCH", SwitchView::name)
            .column("CHIP", SwitchView::chip)
            .column("STATE", SwitchView::state)
            .column("DRIVER", SwitchView::driver)
            .column("LABEL", SwitchView::label);
    session().print(switches, table::toString);
    return DONE;
  }
}
