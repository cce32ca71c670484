package rioja.cli.region;

import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cli.coordination.CostsCommand;
import rioja.cli.coordination.MemberCommands;
import rioja.cluster.region.RegionState;

@Command(
    name = "region",
    description = "Show the region as its CNMS sees it: fibres, charters and missing routes.",
    subcommands = {
      MemberCommands.Show.class,
      MemberCommands.Join.class,
      MemberCommands.Remove.class,
      MemberCommands.GoAlone.class,
      CostsCommand.class
    })
public final class RegionCommand extends RiojaCommand {
  @Override
  public Integer call() {
    RegionState state = session().client().cnms().state();
    session().print(state, () -> describe(state));
    return DONE;
  }

  private static String describe(RegionState state) {
    return "Term %d routes %s with the engine %s, and %s.\n\n%s\n\n%s%s"
        .formatted(
            state.term(),
            state.onDemand() ? "on demand" : "all pairs",
            state.engine(),
            state.settled() ? "has settled" : "is at work",
            Table.of(state.chassis())
                .column("CHASSIS", RegionState.Member::name)
                .column("ANSWERS", member -> member.silent() ? "no" : "yes")
                .column("CHARTER", RegionState.Member::charter)
                .column("CONFIRMED", RegionState.Member::confirmed),
            Table.of(state.fibres())
                .column("FIBRE FROM", RegionState.Fibre::a)
                .column("TO", RegionState.Fibre::b)
                .column("STATE", RegionState.Fibre::state)
                .orElse("No fibres."),
            state.unrouted().stream()
                .map(gap -> "\n%s has no route to %s.".formatted(gap.from(), gap.to()))
                .collect(Collectors.joining()));
  }
}
