package rioja.cnms;

import java.util.List;
import java.util.Objects;
import rioja.fabric.ChassisName;

/**
 * What the charters in force were planned for. It is on record only while no plan is half way, so a
 * successor that finds it still true has nothing to do.
 *
 * @param digest of the policy, the routes asked for and the fibres
 * @param silent the chassis that could not be given their part
 */
public record Basis(String digest, List<ChassisName> silent) {
  public Basis {
    Objects.requireNonNull(digest);
    silent = List.copyOf(silent);
  }

  /** Whether a plan on this basis also serves another, on which no more chassis answer. */
  boolean serves(Basis now) {
    return digest.equals(now.digest) && now.silent.containsAll(silent);
  }
}
