package rioja.cli.fabric;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.nms.RouteTrace.Hop;

@Command(
    name = "trace",
    description = {
      "Follow a packet from one node to another, reading each switch on the way.",
      "Exits with 1 if it does not arrive."
    },
    footer = {"%nExamples:", "  rioja trace c0/s0/ep0 c1/s3/ep0", "  rioja trace 0x0110 296"})
public final class TraceCommand extends RiojaCommand {
  @Parameters(index = "0", paramLabel = "FROM", description = "A node's name or ID.")
  private String from = "";

  @Parameters(index = "1", paramLabel = "TO", description = "A node's name or ID.")
  private String to = "";

  @Override
  public Integer call() {
    ChassisName source = session().site().ids().find(from).chassis();
    RouteTrace trace = session().chassis(source).trace(from, to);
    session().print(trace, () -> describe(trace));
    return trace.failure() == null ? DONE : FAILED;
  }

  private static String describe(RouteTrace trace) {
    Table<Hop> hops =
        Table.of(trace.hops())
            .column("SWITCH", Hop::at)
            .column("IN", Hop::in)
            .column("OUT", Hop::out);
    return "From %s to %s (%s)\n%s\n%s"
        .formatted(
            trace.from(),
            trace.to(),
            trace.id(),
            hops.orElse("No switch is crossed."),
            trace.failure() == null ? "Arrives." : "Does not arrive: " + trace.failure());
  }
}
