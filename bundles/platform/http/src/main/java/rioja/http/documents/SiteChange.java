package rioja.http.documents;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Revision;
import rioja.fabric.nms.Impact;

/**
 * The outcome of an apply, a rollback or a restore.
 *
 * @param base the revision that was in force before, or 0
 * @param revision the revision now in force, or null after a dry run
 * @param silent the chassis that had no primary to work out their part of the impact
 */
public record SiteChange(
    long base, @Nullable Revision revision, Impact impact, List<Silence> silent) {
  public SiteChange {
    silent = List.copyOf(silent);
  }
}
