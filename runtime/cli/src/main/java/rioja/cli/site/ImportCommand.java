package rioja.cli.site;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.TextFiles;
import rioja.fabric.ChassisName;
import rioja.fabric.IdSize;
import rioja.http.documents.Problem;
import rioja.site.RrmapImport;

@Command(
    name = "import",
    description =
        "Print an RRMAP fmd.conf as a site file, and say what is left out. Needs no board.",
    footer = {"%nExample:", "  rioja import /etc/rapidio/fmd.conf > site.yaml"})
public final class ImportCommand extends RiojaCommand {
  @Parameters(paramLabel = "FILE", description = "The master's fmd.conf.")
  private Path file = Path.of("");

  @Option(
      names = "--id-size",
      paramLabel = "BITS",
      description = "8 or 16: which IDs to keep. Default: as MASTER_INFO says.")
  private @Nullable Integer idBits;

  @Override
  public Integer call() {
    RrmapImport.Imported imported =
        RrmapImport.convert(
            file.toString(),
            TextFiles.readSite(file),
            session().chosenChassis().orElse(new ChassisName("c0")),
            idBits == null ? null : idSize(idBits));
    session().print(imported, () -> imported.site().stripTrailing());
    imported.notes().forEach(note -> session().note(file + ":" + note.line() + ": " + note.text()));
    return DONE;
  }

  private static IdSize idSize(int bits) {
    return Stream.of(IdSize.values())
        .filter(size -> size.bits() == bits)
        .findAny()
        .orElseThrow(() -> Problem.Kind.BAD_INPUT.because("--id-size is 8 or 16"));
  }
}
