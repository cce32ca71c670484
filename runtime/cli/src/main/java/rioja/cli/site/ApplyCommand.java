package rioja.cli.site;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.TextFiles;
import rioja.fabric.site.InvalidSiteException;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.SiteChange;
import rioja.site.SiteFiles;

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

  private String text = "";

  @Override
  SiteChange change(ChangeOptions options) {
    text = TextFiles.readSite(file);
    return session().site().apply(file.toString(), text, options);
  }

  @Override
  int report(SiteChange change) {
    int status = super.report(change);
    int declared = declaredNetworks();
    if (declared > 0) {
      String outlook =
          change.revision() == null
              ? "A dry run does not try whether they fit."
              : "After 'rioja wait', 'rioja network list' shows how they stand.";
      session().note("Networks declared: %d. %s".formatted(declared, outlook));
    }
    return status;
  }

  private int declaredNetworks() {
    try {
      return new SiteFiles().read(file.toString(), text).networks().size();
    } catch (InvalidSiteException newerThanThisCommand) {
      return 0;
    }
  }
}
