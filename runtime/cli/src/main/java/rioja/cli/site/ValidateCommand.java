package rioja.cli.site;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.fabric.IdSize;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.fabric.site.Wiring;

@Command(
    name = "validate",
    description = "Check a site file. Needs no board.",
    footer = {"%nExample:", "  rioja validate site.yaml"})
public final class ValidateCommand extends RiojaCommand {
  record Summary(String file, IdSize idBits, int chassis, int switches, int nodes, int fibres) {}

  @Parameters(paramLabel = "SITE", description = "A site file.")
  private Path file = Path.of("");

  @Override
  public Integer call() {
    Site site = SiteFile.read(file);
    List<Wiring> wirings = site.chassis().stream().map(Chassis::wiring).toList();
    Summary summary =
        new Summary(
            file.toString(),
            site.idSize(),
            wirings.size(),
            wirings.stream().mapToInt(wiring -> wiring.switches().size()).sum(),
            wirings.stream().mapToInt(wiring -> wiring.endpoints().size()).sum(),
            site.fibres().size());
    session().print(summary, () -> describe(summary));
    return DONE;
  }

  private static String describe(Summary site) {
    return "%s is valid. Chassis: %d, switches: %d, nodes: %d, fibres: %d, IDs of %d bits."
        .formatted(
            site.file(),
            site.chassis(),
            site.switches(),
            site.nodes(),
            site.fibres(),
            site.idBits().bits());
  }
}
