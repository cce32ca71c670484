package rioja.cli.fabric;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.nms.PortErrors;
import rioja.http.documents.Merged;

@Command(
    name = "errors",
    description = "Show the errors that the primaries have counted at each port.")
public final class ErrorsCommand extends RiojaCommand {
  @Option(names = "--all", description = "Also the ports whose counts are all zero.")
  private boolean all;

  @Override
  public Integer call() {
    Merged<PortErrors> ports =
        session()
            .listings()
            .errors()
            .filter(port -> all || !port.equals(new PortErrors(port.port(), 0, 0, 0, 0, 0, 0)));
    session()
        .print(ports, port -> port.port().device().chassis(), table(ports.items()), "No errors.");
    return DONE;
  }

  static Table<PortErrors> table(List<PortErrors> ports) {
    return Table.of(ports)
        .column("PORT", PortErrors::port)
        .column("LINK LOSSES", PortErrors::linkLosses)
        .column("RESYNCS", PortErrors::resynchronisations)
        .column("INPUT", PortErrors::inputErrors)
        .column("OUTPUT", PortErrors::outputErrors)
        .column("RETRIES", PortErrors::retries)
        .column("DROPS", PortErrors::drops);
  }
}
