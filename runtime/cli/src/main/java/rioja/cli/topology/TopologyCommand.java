package rioja.cli.topology;

import java.nio.file.Path;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.http.documents.Problem;

@Command(
    name = "topology",
    description = "Print the switches, nodes and links: to save, to compare or to look at.",
    footer = {
      "%nExamples:",
      "  rioja topology > before.json",
      "  rioja topology --format svg > fabric.svg",
      "  rioja topology site.yaml --format dot | dot -Tpdf > plan.pdf"
    })
public final class TopologyCommand extends RiojaCommand {
  enum Format {
    JSON,
    DOT,
    SVG
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A saved topology or a site file. Default: the region as it is now.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json, dot or svg. Default: json.")
  private Format format = Format.JSON;

  @Override
  public Integer call() throws XMLStreamException {
    if (session().json() && format != Format.JSON) {
      throw Problem.Kind.BAD_INPUT.because("--json contradicts --format " + Table.show(format));
    }
    Snapshot snapshot = Subject.of(session(), file).snapshot();
    switch (format) {
      case JSON -> session().printJson(snapshot);
      case DOT -> session().out().print(Dot.of(snapshot));
      case SVG -> session().out().print(Svg.of(snapshot));
    }
    snapshot.silent().forEach(session()::note);
    return DONE;
  }
}
