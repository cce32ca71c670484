package rioja.cli.site;

import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.ChassisName;
import rioja.http.documents.IdMap;
import rioja.http.documents.IdMap.Position;
import rioja.http.documents.Problem;

@Command(
    name = "ids",
    description = "Export the map of names, addresses and IDs, for payload firmware.",
    subcommands = IdsCommand.Export.class)
public final class IdsCommand extends RiojaCommand {
  enum Format {
    C,
    JSON,
    CSV
  }

  @Command(
      name = "export",
      description = "Print the ID of every endpoint position, whether or not its board is fitted.",
      footer = {
        "%nExamples:",
        "  rioja ids export --format c > rioja_ids.h",
        "  rioja ids export site.yaml --format csv"
      })
  static final class Export extends RiojaCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "SITE",
        description = "A site file. Default: the site in force.")
    private @Nullable Path file;

    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        description = "c, json or csv. Default: json.")
    private Format format = Format.JSON;

    @Override
    public Integer call() {
      if (session().json() && format != Format.JSON) {
        throw Problem.Kind.BAD_INPUT.because("--json contradicts --format " + Table.show(format));
      }
      IdMap all = file == null ? session().site().ids() : IdMap.of(SiteFile.read(file));
      Predicate<ChassisName> chosen =
          SiteFile.chosen(session(), all.nodes().stream().map(Position::chassis).toList());
      IdMap ids =
          new IdMap(
              all.idBits(),
              all.nodes().stream().filter(node -> chosen.test(node.chassis())).toList());
      switch (format) {
        case C -> session().out().print(CHeader.of(ids));
        case CSV -> session().out().print(Csv.of(ids));
        case JSON -> session().printJson(ids);
      }
      return DONE;
    }
  }
}
