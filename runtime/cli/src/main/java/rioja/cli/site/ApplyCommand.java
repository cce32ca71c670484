package rioja.cli.site;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.TextFiles;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.SiteChange;

@Command(
    name = "apply",
    description = "Put a site file in force, as a new revision.",
    footer = {
      "%nExample:",
      "  rioja site show > site.yaml     # tells its revision, say 4; now edit the file",
      "  rioja apply site.yaml --dry-run",
      "  rioja apply site.yaml --base 4 && rioja wait"
    })
public final class ApplyCommand extends ChangeCommand {
  @Parameters(paramLabel = "SITE", description = "A site file.")
  private Path file = Path.of("");

  @Override
  SiteChange change(ChangeOptions options) {
    String text = TextFiles.readSite(file);
    return session().site().apply(file.toString(), text, options);
  }
}
