package rioja.cli.site;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.Table;
import rioja.cli.TextFiles;
import rioja.client.RestoredNetwork;
import rioja.client.RestoredNetwork.Outcome;
import rioja.client.RiojaClient;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Revision;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.nms.Impact;
import rioja.http.documents.Backups;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.Limits;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Silence;
import rioja.http.documents.SiteChange;

@Command(
    name = "restore",
    description = {
      "Put a backup in force. Its users count only if the region never had any.",
      "Its networks that are absent are created once the region has settled."
    },
    footer = {"%nExample:", "  rioja restore rioja-backup.json --dry-run"})
public final class RestoreCommand extends ChangeCommand {
  /** A {@link SiteChange}, with what became of the networks. */
  record Restored(
      long base,
      @Nullable Revision revision,
      Impact impact,
      List<Silence> silent,
      List<RestoredNetwork> networks) {}

  @Parameters(paramLabel = "FILE", description = "What 'rioja backup' saved.")
  private Path file = Path.of("");

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long the region may take to settle, if there are networks. Default: 2m.")
  private Duration timeout = Duration.ofMinutes(2);

  private List<NetworkSpec> saved = List.of();

  @Override
  SiteChange change(ChangeOptions options) {
    Backup backup = Backups.read(file.toString(), TextFiles.read(file, Limits.BACKUP_BYTES));
    saved = backup.networks();
    return session().site().restore(backup, options);
  }

  @Override
  int report(SiteChange change) {
    boolean dryRun = change.revision() == null;
    List<RestoredNetwork> networks = dryRun || saved.isEmpty() ? List.of() : restoreNetworks();
    session()
        .print(
            new Restored(
                change.base(), change.revision(), change.impact(), change.silent(), networks),
            () -> describe(change) + account(networks));
    change.silent().forEach(session()::note);
    if (dryRun && !saved.isEmpty()) {
      session()
          .note(
              "Networks in the backup: %d. A dry run does not try whether they fit."
                  .formatted(saved.size()));
    }
    if (networks.stream().anyMatch(network -> network.outcome() == Outcome.FAILED)) {
      session().note("rioja: the site is restored, but not every network; restore again to retry");
      return FAILED;
    }
    return DONE;
  }

  /** The site is in force by now, which a failure here must not hide. */
  private List<RestoredNetwork> restoreNetworks() {
    try {
      RiojaClient region = session().client();
      region.settleAnswering(timeout);
      return region.networks().restore(saved);
    } catch (ProblemException e) {
      return saved.stream()
          .map(spec -> new RestoredNetwork(spec.name(), Outcome.FAILED, e.getMessage()))
          .toList();
    }
  }

  private static String account(List<RestoredNetwork> networks) {
    Table<RestoredNetwork> table =
        Table.of(networks)
            .column("NETWORK", RestoredNetwork::name)
            .column("OUTCOME", RestoreCommand::outcome);
    return networks.isEmpty() ? "" : "\n\n" + table;
  }

  private static String outcome(RestoredNetwork network) {
    return switch (network.outcome()) {
      case CREATED -> "created";
      case PRESENT -> "already there";
      case DIFFERENT -> "already there with other values, which it keeps";
      case FAILED -> "failed: " + network.trouble();
    };
  }
}
