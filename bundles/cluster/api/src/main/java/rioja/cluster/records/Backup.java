package rioja.cluster.records;

import java.util.List;
import rioja.fabric.PortRef;

/**
 * Everything that an operator configured, as one document.
 *
 * @param revisions the kept revisions, oldest first; the last is the one in force
 */
public record Backup(int format, List<SavedRevision> revisions, List<PortRef> disabledPorts) {
  /** The format that this release writes. */
  public static final int FORMAT = 1;

  /** A revision with its text. */
  public record SavedRevision(Revision revision, String text) {}

  public Backup {
    revisions = List.copyOf(revisions);
    disabledPorts = List.copyOf(disabledPorts);
  }
}
