package rioja.cli.site;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.SiteClient;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.cluster.records.Revision;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.SiteChange;

@Command(
    name = "site",
    description = "Begin a site, look at its revisions, or go back to one.",
    subcommands = {
      InitCommand.class,
      SiteCommand.Show.class,
      SiteCommand.History.class,
      SiteCommand.Rollback.class
    },
    footer = {"%nExample:", "  rioja site history", "  rioja site rollback 3 --dry-run"})
public final class SiteCommand extends RiojaCommand {
  @Command(name = "show", description = "Print a site file exactly as it was applied.")
  static final class Show extends RiojaCommand {
    @Parameters(arity = "0..1", paramLabel = "REV", description = "Default: the one in force.")
    private @Nullable Long revision;

    @Override
    public Integer call() {
      SiteClient site = session().site();
      SavedRevision saved = revision == null ? site.current() : site.revision(revision);
      if (session().json()) {
        session().printJson(saved);
      } else {
        session().note("This is revision " + saved.revision().number() + ".");
        session().out().print(saved.text());
      }
      return DONE;
    }
  }

  @Command(name = "history", description = "List the revisions that are kept, newest first.")
  static final class History extends RiojaCommand {
    @Override
    public Integer call() {
      List<Revision> revisions = session().site().history();
      Table<Revision> table =
          Table.of(revisions)
              .column("REVISION", Revision::number)
              .column("APPLIED", revision -> Table.time(revision.time()))
              .column("FILE", Revision::file);
      session().print(revisions, () -> table.orElse("No site was applied yet."));
      return DONE;
    }
  }

  @Command(name = "rollback", description = "Apply an earlier revision again, as a new one.")
  static final class Rollback extends ChangeCommand {
    @Parameters(paramLabel = "REV", description = "The revision to go back to.")
    private long revision;

    @Override
    SiteChange change(ChangeOptions options) {
      return session().site().rollback(revision, options);
    }
  }
}
