package rioja.cluster.records;

import java.util.List;
import java.util.Objects;
import rioja.cluster.access.Account;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;

/**
 * Everything that an operator configured, as one document.
 *
 * @param revisions the kept revisions, oldest first; the last is the one in force
 * @param routes those asked for on demand; a document may leave them out
 * @param users with the hashes of their tokens; likewise
 * @param networks those that this region was asked for by command; likewise
 */
public record Backup(
    int format,
    List<SavedRevision> revisions,
    List<PortRef> disabledPorts,
    List<WantedRoute> routes,
    List<Account> users,
    List<NetworkSpec> networks) {
  /** The format that this release writes. */
  public static final int FORMAT = 1;

  /** A revision with its text. */
  public record SavedRevision(Revision revision, String text) {}

  public Backup {
    revisions = List.copyOf(revisions);
    disabledPorts = List.copyOf(disabledPorts);
    routes = List.copyOf(Objects.requireNonNullElse(routes, List.of()));
    users = List.copyOf(Objects.requireNonNullElse(users, List.of()));
    networks = List.copyOf(Objects.requireNonNullElse(networks, List.of()));
  }

  /** A backup of a region with no users, in which no route or network was asked for. */
  public Backup(int format, List<SavedRevision> revisions, List<PortRef> disabledPorts) {
    this(format, revisions, disabledPorts, List.of(), List.of(), List.of());
  }

  public Backup with(List<Account> accounts, List<NetworkSpec> specs) {
    return new Backup(format, revisions, disabledPorts, routes, accounts, specs);
  }
}
