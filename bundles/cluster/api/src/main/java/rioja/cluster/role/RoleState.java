package rioja.cluster.role;

import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/**
 * Who does what in a chassis, as one board believes.
 *
 * @param board the board that believes it
 * @param term the primary's term, or else the highest known
 * @param primary null while no live primary is known
 * @param standby null while no live standby is known
 */
public record RoleState(
    ChassisName chassis,
    BoardName board,
    Term term,
    @Nullable BoardName primary,
    @Nullable BoardName standby) {
  public boolean leading() {
    return board.equals(primary);
  }
}
