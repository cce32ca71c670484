package rioja.cluster.upgrade;

import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;

/**
 * How a rollout goes.
 *
 * @param canary the chassis that goes first; by default that of the first board
 * @param group how many chassis then go at a time
 * @param inPlace whether a primary keeps its role while its bundles are replaced
 * @param deadlineMillis for each board; a third of it is the limit of its trial
 * @param soakMillis for how long the canary is watched before the rest follow
 */
public record UpgradeOptions(
    @Nullable ChassisName canary,
    int group,
    boolean inPlace,
    boolean allowDowngrade,
    long deadlineMillis,
    long soakMillis) {
  public static final UpgradeOptions DEFAULT =
      new UpgradeOptions(null, 4, false, false, 180_000, 10_000);
}
