package rioja.cli.site;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.TextFiles;
import rioja.cluster.records.Backup;
import rioja.http.documents.Backups;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.Limits;
import rioja.http.documents.SiteChange;

@Command(
    name = "restore",
    description = "Put a backup in force. Its users count only if the region never had any.",
    footer = {"%nExample:", "  rioja restore rioja-backup.json --dry-run"})
public final class RestoreCommand extends ChangeCommand {
  @Parameters(paramLabel = "FILE", description = "What 'rioja backup' saved.")
  private Path file = Path.of("");

  @Override
  SiteChange change(ChangeOptions options) {
    Backup backup = Backups.read(file.toString(), TextFiles.read(file, Limits.BACKUP_BYTES));
    return session().site().restore(backup, options);
  }
}
