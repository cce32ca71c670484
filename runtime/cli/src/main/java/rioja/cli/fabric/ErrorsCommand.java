package rioja.cli.fabric;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.PortErrors;

@Command(
    name = "errors",
    description = "Show the errors that this primary has counted at each port.")
public final class ErrorsCommand extends RiojaCommand {
  @Option(names = "--all", description = "Also the ports whose counts are all zero.")
  private boolean all;

  @Override
  public Integer call() {
    List<PortErrors> ports =
        session().chassis().errors().stream()
            .filter(port -> all || !port.equals(new PortErrors(port.port(), 0, 0, 0, 0, 0, 0)))
            .toList();
    Table<PortErrors> table =
        Table.of(ports)
            .column("PORT", PortErrors::port)
            .column("LINK LOSSES", PortErrors::linkLosses)
            .column("RESYNCS", PortErrors::resynchronisations)
            .column("INPUT", PortErrors::inputErrors)
            .column("OUTPUT", PortErrors::outputErrors)
            .column("RETRIES", PortErrors::retries)
            .column("DROPS", PortErrors::drops);
    session().print(ports, () -> table.orElse("No errors."));
    return DONE;
  }
}
