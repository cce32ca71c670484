package rioja.http.documents;

import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Revision;
import rioja.fabric.nms.Impact;

/**
 * The outcome of an apply, a rollback or a restore.
 *
 * @param base the revision that was in force before, or 0
 * @param revision the revision now in force, or null after a dry run
 * @param impact null if a chassis had no primary to work it out
 */
public record SiteChange(long base, @Nullable Revision revision, @Nullable Impact impact) {}
