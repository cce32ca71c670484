package rioja.cli.site;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.TextFiles;
import rioja.cluster.records.Backup;
import rioja.platform.Json;

@Command(
    name = "backup",
    description =
        "Save all that operators configured: the site's revisions, ports, routes, networks and users.",
    footer = {"%nExample:", "  rioja backup rioja-backup.json"})
public final class BackupCommand extends RiojaCommand {
  record Saved(String file, int revisions, int disabledPorts, int networks) {}

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: standard output.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    Backup backup = session().site().backup();
    if (file == null) {
      session().printJson(backup);
      return DONE;
    }
    TextFiles.replace(file, Json.newMapper().writeValueAsString(backup) + "\n");
    Saved saved =
        new Saved(
            file.toString(),
            backup.revisions().size(),
            backup.disabledPorts().size(),
            backup.networks().size());
    session()
        .print(
            saved,
            () ->
                "Saved %s. Revisions: %d, disabled ports: %d, networks: %d."
                    .formatted(
                        saved.file(), saved.revisions(), saved.disabledPorts(), saved.networks()));
    return DONE;
  }
}
