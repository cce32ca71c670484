package rioja.http.documents;

import org.jspecify.annotations.Nullable;

/**
 * The conditions of an apply, a rollback or a restore.
 *
 * @param base the revision that must be in force, or null to accept whichever is
 * @param disruptive whether present nodes may be renumbered or evicted
 */
public record ChangeOptions(@Nullable Long base, boolean dryRun, boolean disruptive) {
  public static final ChangeOptions DEFAULT = new ChangeOptions(null, false, false);
}
