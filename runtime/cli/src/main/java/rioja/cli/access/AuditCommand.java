package rioja.cli.access;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.access.AuditEntry;

@Command(name = "audit", description = "List who asked for which change, and what came of it.")
public final class AuditCommand extends RiojaCommand {
  @Option(names = "--limit", paramLabel = "N", description = "The latest N. Default: 50.")
  private int limit = 50;

  @Override
  public Integer call() {
    List<AuditEntry> entries = session().client().access().audit(limit);
    session()
        .print(
            entries,
            () ->
                Table.of(entries)
                    .column("TIME", entry -> Table.time(entry.time()))
                    .column("USER", entry -> entry.caller().user())
                    .column("FROM", AuditEntry::from)
                    .column("REQUEST", AuditEntry::request)
                    .column("OUTCOME", AuditEntry::outcome)
                    .orElse("Nothing was changed yet."));
    return DONE;
  }
}
