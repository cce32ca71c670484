package rioja.cli.network;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.network.LinkCapacity;

@Command(
    name = "capacity",
    description = "List each direction of each link, with its total, reserved and free bandwidth.",
    footer = {"%nExample:", "  rioja capacity c0/sw0 --reserved"})
public final class CapacityCommand extends RiojaCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DEVICE",
      description = "Only links with an end at this device, slot or chassis.")
  private @Nullable String device;

  @Option(names = "--reserved", description = "Only the links that a network uses.")
  private boolean reserved;

  @Override
  public Integer call() {
    List<LinkCapacity> links =
        session()
            .client()
            .networks()
            .capacity(session().chosenChassis().orElse(null), device, reserved);
    Table<LinkCapacity> table =
        Table.of(links)
            .column("FROM", LinkCapacity::from)
            .column("TO", LinkCapacity::to)
            .column("MODE", LinkCapacity::mode)
            .figures("TOTAL", LinkCapacity::total)
            .figures("RESERVED", link -> link.networks() == 0 ? null : link.reserved())
            .figures("FREE", LinkCapacity::free)
            .figures("USED", CapacityCommand::share)
            .figures("NETWORKS", LinkCapacity::networks);
    session()
        .print(
            links, () -> table.orElse(reserved ? "Nothing is reserved." : "No link carries data."));
    return DONE;
  }

  /** Only an idle link shows 0%, and only a full one 100%. */
  private static String share(LinkCapacity link) {
    long reserved = link.reserved().bitsPerSecond();
    long percent = 100 * reserved / Math.max(1, link.total().bitsPerSecond());
    return percent == 0 && reserved > 0 ? "<1%" : percent + "%";
  }
}
