package rioja.cli.site;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.records.Revision;
import rioja.fabric.nms.Impact;
import rioja.fabric.nms.Impact.IdChange;
import rioja.fabric.nms.Impact.RouteChange;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.SiteChange;

/** What apply, rollback and restore share: their conditions, and the account of their effect. */
abstract class ChangeCommand extends RiojaCommand {
  @Option(
      names = "--dry-run",
      description = "List the IDs and routes affected, and change nothing.")
  private boolean dryRun;

  @Option(names = "--disruptive", description = "Allow present nodes to be renumbered or evicted.")
  private boolean disruptive;

  @Option(
      names = "--base",
      paramLabel = "REV",
      description = "Refuse unless this revision is in force; 0 stands for none.")
  private @Nullable Long base;

  abstract SiteChange change(ChangeOptions options);

  @Override
  public final Integer call() {
    return report(change(new ChangeOptions(base, dryRun, disruptive)));
  }

  /** Prints the outcome, and gives the exit status. */
  int report(SiteChange change) {
    session().print(change, () -> describe(change));
    change.silent().forEach(session()::note);
    return DONE;
  }

  static String describe(SiteChange change) {
    Impact impact = change.impact();
    Revision revision = change.revision();
    String effect =
        "IDs affected: %d, routes affected: %d, present nodes renumbered or evicted: %d."
            .formatted(impact.ids().size(), impact.routes().size(), impact.disruptions().size());
    if (revision == null) {
      return "%s%s\nThis was a dry run against revision %d: nothing has changed."
          .formatted(tables(impact), effect, change.base());
    }
    return revision.number() == change.base()
        ? "Revision %d already has this site.".formatted(change.base())
        : "Revision %d is in force. %s".formatted(revision.number(), effect);
  }

  private static String tables(Impact impact) {
    Table<IdChange> ids =
        Table.of(impact.ids())
            .column("NODE", IdChange::node)
            .column("OLD ID", IdChange::before)
            .column("NEW ID", IdChange::after)
            .column("PRESENT", id -> id.present() ? "yes" : "no");
    Table<RouteChange> routes =
        Table.of(impact.routes())
            .column("SWITCH", RouteChange::at)
            .column("ID", RouteChange::destination)
            .column("OLD EXIT", RouteChange::before)
            .column("NEW EXIT", RouteChange::after);
    return (impact.ids().isEmpty() ? "" : ids + "\n\n")
        + (impact.routes().isEmpty() ? "" : routes + "\n\n");
  }
}
